//! The characters and fragments that break code that handles text.

/// Syntax in some common format.
pub(super) const PUNCTUATION: &[char] = &[
    '"', '\'', '\\', '/', '.', ',', ':', ';', '-', '_', '+', '=', '*', '?', '!', '#', '%', '&',
    '@', '$', '<', '>', '(', ')', '[', ']', '{', '}', '|', '~', '^', '`',
];

/// What comes before a number, a path, a comment, a quotation or a file.
pub(super) const FIRST_MARKS: &[char] =
    &['-', '+', '0', '.', '/', '#', '_', ' ', '\n', '"', '[', '{', '<', '\u{feff}'];

/// What ends a line, a path or a C string, or leaves an escape or a list unfinished.
pub(super) const LAST_MARKS: &[char] = &['\n', '\r', ' ', '\0', '/', '.', '\\', '%', ',', '"'];

/// What numbers, versions, dates, paths and lists put between their parts.
pub(super) const SEPARATORS: &[char] =
    &['.', '.', '.', '.', '.', '.', '-', '-', '/', ':', ':', ',', ' ', '_', 'e', '+'];

/// What follows an amount of time or of memory, or a share.
pub(super) const UNITS: &[char] = &['s', 'm', 'h', 'd', 'y', 'k', 'K', 'M', 'B', '%'];

/// ASCII blanks and controls, the common ones more than once.
pub(super) const CONTROLS: &[char] = &[
    ' ', ' ', ' ', ' ', ' ', '\n', '\n', '\n', '\r', '\r', '\t', '\t', '\0', '\0', '\x1b', '\x1b',
    '\x7f', '\x08', '\x0b', '\x0c', '\x01', '\x1f',
];

/// One or two of each kind of character that code gets wrong, in code point order.
pub(crate) const AWKWARD: &[char] = &[
    '\u{80}',     // the first of two bytes
    '\u{85}',     // a line break outside ASCII
    '\u{a0}',     // no-break space
    '\u{aa}',     // a letter with no upper case
    '\u{ad}',     // soft hyphen
    '\u{b2}',     // numeric, but no digit
    '\u{b5}',     // its upper case is Greek
    '\u{bd}',     // a fraction
    '\u{c0}',     // an upper-case letter outside ASCII
    '\u{df}',     // its upper case is two letters
    '\u{e9}',     // decomposes
    '\u{ff}',     // its upper case leaves Latin-1
    '\u{130}',    // its lower case is two characters
    '\u{131}',    // its upper case is ASCII
    '\u{149}',    // its upper case is two characters
    '\u{17f}',    // folds to `s`
    '\u{1c5}',    // title case
    '\u{23a}',    // its lower case takes more bytes
    '\u{300}',    // combining
    '\u{301}',    // combining
    '\u{345}',    // combining, with a case mapping
    '\u{390}',    // its upper case is three characters
    '\u{3a3}',    // its lower case depends on what follows
    '\u{3c2}',    // final sigma
    '\u{5d0}',    // right to left
    '\u{600}',    // joins the next character
    '\u{660}',    // Arabic-Indic zero
    '\u{6f5}',    // Persian five
    '\u{7ff}',    // the last of two bytes
    '\u{800}',    // the first of three bytes
    '\u{903}',    // a spacing mark
    '\u{967}',    // Devanagari one
    '\u{e33}',    // Thai, decomposes
    '\u{1100}',   // a Hangul initial
    '\u{1680}',   // a visible space
    '\u{1e9e}',   // its lower case takes fewer bytes
    '\u{2003}',   // em space
    '\u{200b}',   // zero-width space
    '\u{200c}',   // non-joiner
    '\u{200d}',   // joiner
    '\u{200e}',   // left-to-right mark
    '\u{200f}',   // right-to-left mark
    '\u{2019}',   // typographic apostrophe
    '\u{2028}',   // line separator
    '\u{2029}',   // paragraph separator
    '\u{202e}',   // right-to-left override
    '\u{2066}',   // direction isolate
    '\u{20ac}',   // a three-byte symbol
    '\u{212a}',   // Kelvin: its lower case is ASCII
    '\u{2167}',   // a numeral with case
    '\u{2212}',   // minus
    '\u{3000}',   // a wide space
    '\u{4e2d}',   // wide
    '\u{ac00}',   // a Hangul syllable
    '\u{d7ff}',   // before the surrogates
    '\u{e000}',   // after them
    '\u{fb01}',   // a ligature
    '\u{fdfa}',   // decomposes into eighteen
    '\u{fe0f}',   // variation selector
    '\u{feff}',   // byte order mark
    '\u{ff11}',   // a wide digit
    '\u{ff21}',   // a wide letter
    '\u{fffd}',   // replacement
    '\u{ffff}',   // the last of three bytes
    '\u{10000}',  // the first of four bytes
    '\u{10400}',  // astral, with case
    '\u{1d7d8}',  // an astral digit
    '\u{1f1e6}',  // half of a flag
    '\u{1f3fb}',  // a skin tone
    '\u{1f600}',  // an emoji
    '\u{e0061}',  // a tag
    '\u{10ffff}', // the last
];

/// Blocks from which any character is typical of its script or class.
pub(super) const BLOCKS: &[(u32, u32)] = &[
    (0x80, 0xff),
    (0xc0, 0x24f),
    (0x300, 0x36f),
    (0x391, 0x3c9),
    (0x410, 0x44f),
    (0x5d0, 0x5ea),
    (0x620, 0x669),
    (0x900, 0x96f),
    (0xe01, 0xe5b),
    (0x1100, 0x11ff),
    (0x2000, 0x206f),
    (0x3041, 0x30ff),
    (0x4e00, 0x9fff),
    (0xac00, 0xd7a3),
    (0xff01, 0xff9f),
    (0x1f300, 0x1f64f),
];

/// Sequences that readers see as one character, or that programs treat as one unit.
pub(super) static CLUSTERS: &[&str] = &[
    "\r\n",
    "\r\n",
    "\n\n",
    "e\u{301}",
    "a\u{323}\u{302}",
    "o\u{302}\u{323}\u{301}",
    "\u{1f1e9}\u{1f1ea}",
    "\u{1f1fa}\u{1f1f8}\u{1f1eb}",
    "\u{1f44d}\u{1f3fd}",
    "\u{2764}\u{fe0f}",
    "1\u{fe0f}\u{20e3}",
    "\u{1f469}\u{200d}\u{1f4bb}",
    "\u{1f469}\u{200d}\u{1f469}\u{200d}\u{1f467}",
    "\u{1f468}\u{200d}\u{1f469}\u{200d}\u{1f466}\u{200d}\u{1f466}",
    "\u{1f469}\u{1f3fe}\u{200d}\u{2764}\u{fe0f}\u{200d}\u{1f468}\u{1f3fb}",
    "\u{1f3f4}\u{e0067}\u{e0062}\u{e0077}\u{e006c}\u{e0073}\u{e007f}",
    "\u{1112}\u{1161}\u{11ab}",
    "\u{915}\u{94d}\u{937}\u{93f}",
    "\u{644}\u{627}\u{200c}\u{647}",
    "\u{39f}\u{394}\u{39f}\u{3a3}",
    "\u{202b}\u{5d0}1\u{202c}",
    "\u{1b}[0m",
    "\u{1b}[1;31m",
    "\u{1b}]0;\u{7}",
];

/// Tokens of common formats: numbers, literals, escapes, paths, markup and comments.
pub(super) static WORDS: &[&str] = &[
    "0",
    "1",
    "-1",
    "-0",
    "+1",
    "00",
    "007",
    "0.0",
    "1.",
    ".5",
    "1.5",
    "1e3",
    "1e-7",
    "1e999",
    "0x",
    "0x1F",
    "1_000",
    "1,000",
    "255",
    "256",
    "65536",
    "2147483648",
    "4294967296",
    "9223372036854775808",
    "-9223372036854775808",
    "18446744073709551616",
    "NaN",
    "inf",
    "null",
    "None",
    "true",
    "false",
    "no",
    "\\n",
    "\\\\",
    "\\\"",
    "\\u0000",
    "\\u{",
    "\\ud800",
    "\\x",
    "%20",
    "%2F",
    "%00",
    "%",
    "%s",
    "&amp;",
    "&#0;",
    "&lt",
    "{}",
    "{{",
    "}}",
    "${",
    "[]",
    "()",
    "\"\"",
    "''",
    ".",
    "..",
    "../",
    "./",
    "//",
    "C:\\",
    "://",
    "http://",
    "a@b.c",
    "a.b",
    "a=b",
    "a-b",
    "a_b",
    "aB",
    "<a>",
    "</a>",
    "<!--",
    "-->",
    "]]>",
    "/*",
    "*/",
    "--",
    "---",
    "# ",
    "- ",
    ": ",
    ", ",
    "::",
    "  ",
    "1.2.3",
    "0.0.0.0",
    "12:00",
    "2000-02-29",
    "1s",
];
