"""The words and spellings that tell English names and abbreviations from terms."""

HEADS = """academy act administration agency agreement airlines airport airways alliance army
    assembly association authority avenue award bank bay board bridge bureau canal center centre
    championship charter church city club co code college commission committee company conference
    congress constitution convention corporation council county court cup declaration department
    directive directorate empire exchange federation forum foundation fund games group guidelines
    gulf handbook hospital house institute institution island journal kingdom laboratory lake
    league license ministry mountain museum nation ocean office organisation organization park
    parliament party press prize programme project province railway republic revolution river
    school sea secretariat senate society street treaty tribunal union university valley war"""
"""With capitals, a phrase about one of these is an organisation, a place or a work."""
COUNTING = "a an another any each every several many"
"""What stands before a kind of thing, and seldom before a name."""
BODIES = """US U.S U.S. USA U.S.A UK U.K U.K. USSR UAE PRC EU EC EEC UN NATO OECD OPEC ASEAN WTO
    GATT WHO IMF ILO FAO IAEA UNESCO UNICEF UNDP UNEP IPCC IEA ECB ISO IEC IEEE IETF W3C NASA FBI
    CIA FDA EPA BBC CNN IBM MIT"""
"""Acronyms that are the usual names of countries and organisations."""
COMPANIES = "inc corp co ltd plc llc gmbh ag"
ACTS = "said says announced member headquarters secretariat"
"""What follows the acronym of an organisation."""
PROGRAMS = "binary command daemon executable package utility"
"""What follows the name of a program: "the rsync command"."""

ACRONYM = r"^[^ ]*(?:\p{Lu}[^ ]*[\p{Lu}\d+]|\p{Ll}\p{Lu})[^ ]*$"
"""One word with a capital or a figure after its first letter: RAID, IPv6, X11, mRNA."""
SYLLABLE = r"\p{Lu}\p{Ll}{2}|\p{Ll}{3}"
"""Such a word that holds a syllable is no acronym: OpenSSH, iPhone, T-cell."""
GENE = r"^(?:\p{Lu}\p{Ll}{1,2}-?\d\w?|[^ ]*\p{Lu}[^ ]*(?:alpha|beta|gamma|kappa)[^ ]*)$"
"""Symbols with syllables: Bcl-2, PPARgamma."""
TITLE_CASE = r"\p{Lu}\p{Ll}"
"""A phrase without it owes its capitals to acronyms: HIV LTR."""
CAMEL_CASE = r"^[^ -]*[\p{L}\d]\p{Lu}[^ ]*$"
SYMBOL = r"^(?:[b-df-hj-np-tv-xz]{2,}|[a-z]+\d[a-z\d]*)$"
"""Small letters that are not read as a word: rpm, amd64."""
UNENGLISH = (
    r"^(?:[bcdfgjklmnqrvwxz][bcdfgjkmpqstvx][^aeiouy-]|lib[^aeiory])"
    r"|(?:[bcfgkmpstvx]|[^aeiouy][lnr])d$"
)
"""Beginnings and ends that only programs have: nftables, libvirt, systemd."""
DOMAIN = r"^[^ ]+\.(?:org|com|net|io|js)$"
ROLE = (
    r"(?i)\b(?:officer|official|minister|secretary|manager|director|administrator|president"
    r"|chairman|prosecutor|judge|representative|leader|member|commissioner|governor)s?$"
)
"""An office has capitals too, but is no one's name."""
NOUN_ENDING = (
    r"(?:[st]ion|ity|ism|[oy]sis|itis|ment|ness|[oa](?:log|tom|path|graph)y|ing|[ae]nce|[ai]se"
    r"|ide)s?$"
)
"""A word that ends so is an ordinary one, even if the lexicon lacks it."""
