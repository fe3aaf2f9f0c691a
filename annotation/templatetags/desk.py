from django import template

from annotation.describing import describe

register = template.Library()
register.simple_tag(describe)
