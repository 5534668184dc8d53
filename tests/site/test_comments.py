import pytest

from sitegen.errors import LectureError
from sitegen.site.comments import without_comments
from sitegen.site.notes import plain_text


@pytest.mark.parametrize(
    "comment",
    [
        "<!-- hush\n\nhush -->",
        "Text %% hush `hush` %% text.",
        "%%\nhush\n\n```\nhush\n```\n%%",
        "{%- comment -%}\nhush\n{%- endcomment -%}",
        "{% # hush %}",
        "{# hush #}",
        "{/* hush */}",
        "{{/* hush */}}",
        "{{< comment >}} hush {{< /comment >}}",
        "{{!-- hush --}}",
        "{::comment}\nhush\n{:/}",
        "{>> hush <<}",
        "#+BEGIN_COMMENT\nhush\n#+END_COMMENT",
        "\\begin{comment}\nhush\n\\end{comment}",
        "% hush",
        "Text\n[//]: # (hush (hush)\nhush)",
        "[comment]: <> (hush)",
        "[todo]: # hush hush",
        "::: {.content-hidden}\n::: {.callout-note}\nhush\n:::\nhush\n:::",
        '::: {.content-hidden when-format="html"}\nhush\n:::',
        '::: {.content-visible when-profile="teacher"}\nhush\n:::',
        "::: notes\nhush\n:::",
        "Text [hush [hush]]{.content-hidden}.",
        "```{comment}\nhush\n```",
        "```{r, include=FALSE}\nhush\n```",
        "<div hidden><div>hush</div>hush</div>",
        '<span style="display: none">hush</span>',
        "- item\n\n    %% hush %%",
        "> quoted %% hush %%",
        "A stray ` mark.\n\n%% hush %% and `code`",
        "[a link %% hush %%](https://example.org)",
    ],
)
def test_comments_are_dropped(comment):
    shown = plain_text(f"Before\n\n{comment}\n\nAfter")
    assert "hush" not in shown
    assert (shown[:6], shown[-5:]) == ("Before", "After")


@pytest.mark.parametrize(
    "text",
    [
        "```python\n%%time\nx = 1 # {# a #}\n```",
        "- step\n\n  ```r\n  7 %% 2\n  ```",
        "Code:\n\n    printf('100%%');",
        "Write `%% a %%`, ``<!-- ` -->`` or \\%%.",
        "## Heaps {#heaps}\n\n50% of $\\{\\#x\\}$",
        '::: {.content-hidden when-format="pdf"}\nShown\n:::',
        '::: {.callout-note title="My notes"}\nShown\n:::',
        '<img alt="a hidden layer" src="a.png">',
        "[top]: #heaps",
    ],
)
def test_code_and_ordinary_text_stay(text):
    assert without_comments(text) == text


@pytest.mark.parametrize("text", ["a %% b", "<!-- a", "{% comment %} a", "::: {.content-hidden}\na"])
def test_a_comment_that_never_ends_is_refused(text):
    with pytest.raises(LectureError, match="never ends"):
        without_comments(text)
