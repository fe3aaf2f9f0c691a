from argparse import ArgumentParser


def add_encoder_options(parser: ArgumentParser) -> None:
    encoders = parser.add_mutually_exclusive_group().add_argument
    encoders(
        "--encoder",
        metavar="MODEL",
        help="a folder, or a name on the Hugging Face Hub; default: the fetched one",
    )
    encoders("--no-encoder", dest="use_encoder", action="store_false", help="do without the fetched one")
