import pytest

from cardc.compiler.games.looks import is_back_column, is_size_column
from cardc.compiler.sources.markup import plain, read_markup


def shown(*texts):
    def marked(piece):
        text = f"@{piece.icon}" if piece.icon else piece.text
        text = f"B({text})" if piece.bold else text
        return f"I({text})" if piece.italic else text

    return " | ".join("".join(map(marked, pieces)) for pieces in read_markup(texts))


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (
            r"One.\nTwo%nthree<br>four<BR />X:\nFive",
            "One.\nTwo\nthree\nfour\nX:\nFive",
        ),
        ("**Once:** take *any* ***card***", "B(Once:) take I(any) I(B(card))"),
        ("<B>a <em>b</em></B> c", "B(a )I(B(b)) c"),
        (r"one\n**Two**\nthree", "one\nB(Two)\nthree"),
        ("获得**两**枚", "获得B(两)枚"),
        ("{coin}{coin} 2:heart: [big gem]", "@coin@coin 2@heart @big gem"),
        (r"\*sigh\* \{coin} \<b>x\</b> \\n \%n", r"*sigh* {coin} <b>x</b> \n %n"),
    ],
)
def test_markup_is_read(typed, read):
    assert shown(typed) == read


@pytest.mark.parametrize(
    "typed",
    [
        "2 * 3 * 4, 2*3*4, x*y*z, (a+b)*2*(c), 2**3**4",
        "*/* and 1+*/1+*",
        "x < 4 and y > 1, a<b and c>d, a<b>c",
        "____ is like __this__ or _that_ or snake_case_word",
        "at 10:30:15, odds 3:1:2, Note:this:that",
        r"C:\new 50%nitro ¯\_(ツ)_/¯",
        "`code` # one &amp; <script>alert(1)</script> ![a *link](x)",
        "*Once only. **Twice",
    ],
)
def test_what_only_looks_like_markup_stays_text(typed):
    assert shown(typed) == plain(typed) == typed


def test_a_tag_may_close_on_a_later_line_but_a_star_may_not():
    assert shown("<i>one", "two</i> *three", "four*") == "I(one) | I(two) *three | four*"


def test_columns_called_size_and_back_may_mean_something_else():
    assert is_size_column(["tarot", "", "2.5x3.5in", "pokr"])
    assert not any(map(is_size_column, (["mini", "huge"], ["2x2"], ["3"], ["mine"], [""])))
    assert is_back_column(["backs/red.png", "#f00", "Age 2", ""])
    assert not any(map(is_back_column, (["3"], ["yes"], ["Flip it, and draw a card."], [""])))
