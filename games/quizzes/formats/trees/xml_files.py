"""What the readers of XML share."""

import re
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException, ElementTree
from django.utils.translation import gettext as _

from .. import bounds
from ..bounds import Unreadable


def opening(root: str) -> re.Pattern[str]:
    return re.compile(
        rf"\s*(?:<\?[^>]*>\s*|<!--.*?-->\s*|<!DOCTYPE[^>\[]*(?:\[.*?\])?>\s*)*+<{root}\b", re.DOTALL
    )


def parse(text: str | bytes) -> Element:
    bounds.XML_TAGS.check(text.count("<") if isinstance(text, str) else text.count(b"<"))
    try:
        root: Element = ElementTree.fromstring(text.lstrip())
    except ElementTree.ParseError as error:
        line, column = error.position
        message = _("The XML is damaged at line %(line)d, column %(column)d.")
        raise Unreadable(message % {"line": line, "column": column + 1}) from None
    except (DefusedXmlException, ValueError, LookupError):
        raise Unreadable(
            _("The XML declares entities, or has characters that XML cannot.")
        ) from None
    return root
