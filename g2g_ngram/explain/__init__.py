"""Views of a result and of a model's rules, as plain records, reports and HTML."""

from g2g_ngram.explain.alignment import align_words
from g2g_ngram.explain.html import html_page
from g2g_ngram.explain.profile_view import export_profiles, profile_report
from g2g_ngram.explain.profiles import profile
from g2g_ngram.explain.rule_diff import diff_rules
from g2g_ngram.explain.rule_search import export_rules, find_rules, letter_matrix
from g2g_ngram.explain.trace_view import alignment_report, trace_report
from g2g_ngram.explain.why_not import why_not
from g2g_ngram.explain.word_search import find_word_rules, find_words

__all__ = [
    "align_words",
    "alignment_report",
    "diff_rules",
    "export_profiles",
    "export_rules",
    "find_rules",
    "find_word_rules",
    "find_words",
    "html_page",
    "letter_matrix",
    "profile",
    "profile_report",
    "trace_report",
    "why_not",
]
