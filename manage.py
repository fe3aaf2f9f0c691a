#!/usr/bin/env python
from lexapp.cli import main

if __name__ == "__main__":
    main()
