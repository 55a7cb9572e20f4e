"""Views of a result and of a model's rules, as plain records, reports and HTML."""

from g2g_ngram.display.html import html_page
from g2g_ngram.display.trace import trace_report
from g2g_ngram.explain.queries.alignment import align_words
from g2g_ngram.explain.queries.concordance import concordance
from g2g_ngram.explain.queries.profiles import profile
from g2g_ngram.explain.queries.rule_diff import diff_rules
from g2g_ngram.explain.queries.rule_search import find_rules, letter_matrix
from g2g_ngram.explain.queries.why_not import why_not
from g2g_ngram.explain.queries.word_search import find_word_rules, find_words
from g2g_ngram.explain.views.alignment import alignment_report
from g2g_ngram.explain.views.concordance import concordance_page, export_concordance
from g2g_ngram.explain.views.exports import export_rules
from g2g_ngram.explain.views.figure_files import save_figure
from g2g_ngram.explain.views.profile_exports import export_profiles
from g2g_ngram.explain.views.profile_figure import profile_figure
from g2g_ngram.explain.views.profiles import profile_report
from g2g_ngram.files.corpora import Message, read_messages

__all__ = [
    "Message",
    "align_words",
    "alignment_report",
    "concordance",
    "concordance_page",
    "diff_rules",
    "export_concordance",
    "export_profiles",
    "export_rules",
    "find_rules",
    "find_word_rules",
    "find_words",
    "html_page",
    "letter_matrix",
    "profile",
    "profile_figure",
    "profile_report",
    "read_messages",
    "save_figure",
    "trace_report",
    "why_not",
]
