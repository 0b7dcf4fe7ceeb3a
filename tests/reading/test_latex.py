import pytest

from multiword.errors import InputError

CASES = [
    (
        "The \\emph{heat} pump, a heat~pump. % no\n\n50\\% more",
        "The heat pump, a heat pump.|50% more",
    ),
    ("heat\n% a remark\npu% another\n  mp", "heat pump"),
    (
        r"Schr\"odinger, Poincar\'{e}, fa\c cade of it, na\"{\i}ve",
        "Schrödinger, Poincaré, façade of it, naïve",
    ),
    (r"\section*{Heat}\label{s:x}pump \paragraph{Gas} boiler", "Heat|pump|Gas|boiler"),
    (r"\begin{itemize}[noitemsep]\item oil \item[gas] coal\end{itemize}", "oil|gas|coal"),
    (
        r"\begin{tabular}{l|l}\hline oil & gas \\ \multicolumn{2}{c}{coal}\end{tabular}",
        "oil|gas|coal",
    ),
    (
        r"heat\footnote{Paid for.} pump\index{pump} \citep[p.~3]{key} hums",
        "heat pump � hums|Paid for.",
    ),
    (
        r"$k$-means, $\chi^2$ test, CO$_2$, pump$^{12,13}$, $a+b$",
        "k-means, χ² test, CO2, pump¹²,¹³, �",
    ),
    (r"pump\textsuperscript{7} \begin{align*}x &= y\end{align*} hums", "pump⁷|hums"),
    ("a \\verb|%$| b\n\\begin{lstlisting}\nx = '$' % {\n\\end{lstlisting}\nc", "a � b|c"),
    (r"\href{http://a.b/%20}{heat} \textcolor{red}{pump} \url{a%b} {\bf hums}", "heat pump � hums"),
    (
        r"\newcommand{\hp}{heat pump\xspace}\def\x#1{old #1}An \x{\hp} and \hp hums",
        "An old heat pump and heat pump hums",
    ),
    (r"\newcommand{\be}{\begin{equation}}\newcommand\ee{\end{equation}}a \be x \ee b", "a|b"),
    (r"\newcommand{\t}[2][gas]{#1 #2}\t{boiler}, \t[oil]{well}", "gas boiler, oil well"),
    (r"a \term{heat pump} b \pair{oil}{gas} c \ours{} d", "a heat pump b oil�gas c � d"),
    (r"\begin{figure}[htb]\includegraphics[width=3cm]{a.png}\caption{Oil}\end{figure}", "Oil"),
    (
        r"\begin{frame}{Oil}gas\end{frame}\begin{theorem}[Big law]coal\end{theorem}",
        "Oil|gas|Big law|coal",
    ),
    ("神经\n网络与\\textbf{深度}学习", "神经网络与深度学习"),
    ("oil\n\\iffalse\nold draft\n\\fi\ngas", "oil|gas"),
    ("costs $5 now\n\nand later", "costs 5 now|and later"),
    ("oil} and {gas", "oil and gas"),
]


@pytest.mark.parametrize(("source", "expected"), CASES)
@pytest.mark.parametrize("line_end", ["\n", " \r\n"])
def test_prose(write, texts, source, expected, line_end):
    path = write("a.tex", source.replace("\n", line_end))
    assert texts(path) == [expected.replace("|", "\n\n")]


def test_only_the_title_is_read_of_a_preamble(write, texts):
    source = r"""% by me
    \documentclass[a4paper]{article}\geometry{margin=2cm}\title{Heat pumps}
    \newenvironment{note}{\begin{quote}}{\end{quote}}
    \begin{document}They hum.\end{document} old draft"""
    assert texts(write("paper", source)) == ["Heat pumps\n\nThey hum."]


def test_included_files_are_named(write, texts, log):
    assert texts(write("a.tex", r"oil \input{gas}")) == ["oil"]
    assert [name for name, _ in log.skipped] == ["what a.tex includes (gas)"]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (r"\def\a{" + r"\a " * 50 + r"}\a", "expand without end"),
        (r"\newcommand{\a}{oil", "never closed"),
        ("{" * 5000, "not LaTeX"),
    ],
    ids=["endless", "unclosed", "deep"],
)
def test_faults_are_named(write, texts, source, message):
    with pytest.raises(InputError, match=message):
        texts(write("a.tex", source))
