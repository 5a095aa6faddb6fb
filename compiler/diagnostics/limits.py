"""How much input is accepted. Below these, time and memory grow in line with the input."""

MAX_SOURCE_BYTES = 20_000_000
#: A workbook is a zip archive, so a small file can hold a great deal.
MAX_UNPACKED_BYTES = 200_000_000
#: Rows times columns, from A1 to the last filled cell, over all of a workbook's sheets.
MAX_SHEET_CELLS = 5_000_000
#: In a CSV or TSV file. A wider row is a file that has lost its line breaks.
MAX_COLUMNS = 1_000
MAX_CARDS = 50_000
MAX_ABILITY_LENGTH = 2_000
#: One `{{card}}` with all its markup.
MAX_WIKI_CARD_LENGTH = 10_000
MAX_NESTING = 50
MAX_COPIES = 1_000
#: A file with more mistakes than this is something other than a list of cards.
MAX_MISTAKES = 1_000
