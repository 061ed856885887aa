package yamltext

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// This file names the likely slip when the parser can't go on.

const curlyQuotes = "“”„‘’"

// excerpt quotes the start of s for a message.
func excerpt(s string) string {
	const most = 40
	if len(s) > most {
		s = strings.ToValidUTF8(s[:most], "") + "…"
	}
	return strconv.Quote(s)
}

func (p *parser) restOfLine() string { return excerpt(p.text[p.i:lineEnd(p.text, p.i)]) }

// isOddSpace is true of characters that look like a space, or like nothing, but
// that YAML takes for text.
func isOddSpace(r rune) bool {
	return r >= utf8.RuneSelf && (unicode.IsSpace(r) || r == 0x200b || r == 0x2060 || r == 0xfeff)
}

func (p *parser) refuseOddSpace(i int) {
	switch r, _ := utf8.DecodeRuneInString(p.text[i:]); {
	case r == 0xa0 || r == 0x202f:
		p.fail(i, "a non-breaking space (%U), as pasted from a chat or web page; replace it with an ordinary space", r)
	case isOddSpace(r):
		p.fail(i, "an invisible character (%U), as pasted from a chat or web page; delete it or use an ordinary space", r)
	}
}

// refusePasted looks in unquoted text for typography that stands where
// punctuation was meant. Inside a sentence the same characters are fine.
func (p *parser) refusePasted(start, end int) {
	s := p.text[start:end]
	for i, r := range s {
		if r < utf8.RuneSelf {
			continue
		}
		rest := s[i+utf8.RuneLen(r):]
		switch {
		case isOddSpace(r) && (i == 0 || rest == "" || s[i-1] == ':' || s[:i] == "-" || rest[0] == '#'):
			p.refuseOddSpace(start + i)
		case i > 0:
		case strings.ContainsRune(curlyQuotes, r):
			p.fail(start, `%c is a curly quote, as pasted from a chat or word processor; use straight quotes (")`, r)
		case strings.ContainsRune("−–—", r):
			if kindOfNumber(rest) != notNumber || p.fresh && strings.HasPrefix(rest, " ") {
				p.fail(start, "%c is a typographic dash, as pasted from a chat or word processor; use a hyphen (-)", r)
			}
		}
	}
}

// unexpected reports a token that can't start a value.
func (p *parser) unexpected() {
	p.refuseOddSpace(p.i)
	r, _ := utf8.DecodeRuneInString(p.text[p.i:])
	switch rest := p.text[p.i:]; {
	case r < ' ':
		p.fail(p.i, "a control character (%U); delete it", r)
	case strings.HasPrefix(rest, "```"):
		p.fail(p.i, "``` is a Markdown code fence, not part of the scene; delete this line")
	case p.sign('?'):
		p.fail(p.i, "keys marked with ? are not supported; write key: value")
	case r == ']' || r == '}':
		p.fail(p.i, "this %c closes nothing", r)
	}
	p.fail(p.i, "a value can't start with %c; if this is text, put it in quotes", r)
}

// refuseForeign reports lines that other tools leave behind.
func (p *parser) refuseForeign() {
	switch rest := p.text[p.i:]; {
	case strings.HasPrefix(rest, "<<<<<<<"), strings.HasPrefix(rest, "======="):
		p.fail(p.i, "a merge conflict marker; resolve the conflict first")
	case strings.HasPrefix(rest, "//"), strings.HasPrefix(rest, "/*"):
		p.fail(p.i, "%s doesn't start a comment; YAML uses #, and JSON has none", rest[:2])
	case strings.HasPrefix(rest, "```"), p.at(p.i) < ' ', p.at(p.i) == ']', p.at(p.i) == '}':
		p.unexpected()
	}
}

// misplaced reports a line that fits no open list or map.
func (p *parser) misplaced() {
	p.refuseForeign()
	p.fail(p.i, "the indentation of %s doesn't fit the lines above; line it up with its neighbours, or look for a missing colon or dash above", p.restOfLine())
}

func (p *parser) misplacedKey(afterProperty bool) {
	if afterProperty {
		p.fail(p.i, "a map starts on the line after its anchor or tag")
	}
	_, colon := p.scanKey(false)
	p.fail(colon, "a second colon on this line; put the text in quotes, or the inner key on its own line or in braces")
}

// notAKey reports a line in a block map that is not key: value.
func (p *parser) notAKey() {
	p.refuseForeign()
	switch c := p.at(p.i); {
	case p.sign('-'):
		p.fail(p.i, "a list item among the keys of a map; check its indentation")
	case c == '"' || c == '\'':
		if p.quoteEnd() == 0 {
			p.unclosedQuote(p.i)
		}
	case c == '&' || c == '*' || c == '!':
		p.fail(p.i, "a key can't be an alias or have an anchor or tag")
	case c == '{' || c == '[':
		p.fail(p.i, "expected key: value but found %c; is a dash missing before it?", c)
	case !p.plainStarts(false):
		p.unexpected()
	default:
		p.refuseTightColon(false)
	}
	p.fail(p.i, "expected key: value but found %s; is a colon missing?", p.restOfLine())
}

func (p *parser) refuseTightColon(inFlow bool) {
	end := p.plainEnd(p.i, inFlow)
	p.refusePasted(p.i, end)
	if colon := strings.IndexByte(p.text[p.i:end], ':'); colon >= 0 {
		p.fail(p.i+colon, "put a space after the colon in %s", excerpt(p.text[p.i:end]))
	}
}

// notAFlowKey reports an entry between braces that is not key: value.
func (p *parser) notAFlowKey(m *node) {
	switch c := p.at(p.i); {
	case c == ',':
		p.fail(p.i, "an entry is missing before this comma")
	case c == ']':
		p.unclosed(m, '}')
	case p.plainStarts(true):
		p.refuseForeign()
		p.refuseTightColon(true)
		word := p.text[p.i:p.plainEnd(p.i, true)]
		if kindOfNumber(word) != notNumber && p.at(p.i-1) == ',' {
			p.fail(p.i-1, "a comma inside a number; write decimals with a point, and lists in [ ]")
		}
		p.fail(p.i, "%s has no value; write key: value, and put text that has a comma in quotes", excerpt(word))
	}
	p.notAKey()
}

func (p *parser) unclosed(n *node, closer byte) {
	p.fail(int(n.start), "this %c is never closed; add the missing %c", p.text[n.start], closer)
}

func (p *parser) unclosedQuote(start int) {
	if line := p.text[start:lineEnd(p.text, start)]; strings.ContainsAny(line, curlyQuotes) {
		p.fail(start, "this quote is never closed; a curly quote doesn't close a straight one")
	}
	p.fail(start, "this quote is never closed")
}

// refuseRunaway blames the opening quote when trouble follows quoted text of several lines.
func (p *parser) refuseRunaway(n *node) {
	if (n.style == singleQuoted || n.style == doubleQuoted) && lineEnd(p.text, int(n.start)) < int(n.end) {
		p.unclosedQuote(int(n.start))
	}
}

// noComma reports what follows an entry of n where a comma or closer should.
func (p *parser) noComma(n, last *node, closer byte, indent int) {
	p.refuseRunaway(last)
	p.refuseOddSpace(p.i)
	switch c := p.at(p.i); {
	case p.documentEnds(), p.fresh && (p.column() <= indent || p.sign('-')):
		p.unclosed(n, closer)
	case c == ']' || c == '}':
		open := p.pos(int(n.start))
		p.fail(p.i, "found %c, but the %c at line %d, column %d needs its %c first", c, p.text[n.start], open.Line, open.Column, closer)
	case c == ':':
		p.fail(p.i, "unexpected colon after %s; is a comma missing, or does the text need quotes?", excerpt(p.text[last.start:last.end]))
	}
	p.refuseForeign()
	p.fail(int(last.end), "expected a comma or %c before %s", closer, p.restOfLine())
}

// endOfLine checks that only a comment follows a value in block style.
func (p *parser) endOfLine(n *node) {
	if p.skip(); p.fresh || p.done() {
		if n.style == plain && p.depth == 0 && !p.documentEnds() {
			// Bare text with more after it is a first line that failed to be a key.
			p.i = int(n.start)
			p.notAKey()
		}
		return
	}
	p.refuseRunaway(n)
	p.refuseOddSpace(p.i)
	p.refuseForeign()
	switch c := p.at(p.i); {
	case c == ',':
		p.fail(p.i, "a comma outside brackets; lines of YAML need none")
	case c == ':':
		p.fail(p.i, "unexpected colon; a key is text on one line, and its colon has a space after it")
	case n.style == singleQuoted || n.style == doubleQuoted:
		p.fail(p.i, `unexpected %s after the closing quote; inside quotes write \" or '' for a quote`, p.restOfLine())
	}
	p.fail(p.i, "unexpected %s after the value", p.restOfLine())
}
