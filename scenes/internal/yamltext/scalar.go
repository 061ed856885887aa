package yamltext

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"sightline/ai/setting"
)

// plainForm is what unquoted text stands for in YAML's core schema.
func plainForm(s string) setting.Form {
	switch s {
	case "", "~", "null", "Null", "NULL":
		return setting.IsNull
	case "true", "True", "TRUE", "false", "False", "FALSE":
		return setting.IsBool
	}
	if kindOfNumber(s) != notNumber {
		return setting.IsNumber
	}
	return setting.IsText
}

func (p *parser) classify(n *node) setting.Form {
	switch kindOfNumber(n.text) {
	case notNumber:
		return plainForm(n.text)
	case notFinite:
		p.fail(int(n.start), "%s is not a finite number", excerpt(n.text))
	}
	return setting.IsNumber
}

func scalarValue(form setting.Form, text string) setting.Value {
	v := setting.Value{Form: form, Text: text}
	switch form {
	case setting.IsNull:
		v.Text = ""
	case setting.IsBool:
		v.Bool = text[0] == 't' || text[0] == 'T'
	case setting.IsNumber:
		v.Number = number(text)
	}
	return v
}

func (p *parser) plainStarts(inFlow bool) bool {
	switch c := p.at(p.i); c {
	case '-', '?', ':':
		return !p.blankAt(p.i+1) && (!inFlow || c == '-' || !isFlowSign(p.at(p.i+1)))
	case ',', '[', ']', '{', '}', '#', '&', '*', '!', '|', '>', '\'', '"', '%', '@', '`':
		return false
	default:
		return c > ' '
	}
}

// plainEnd is where unquoted text stops on its line, without trailing spaces.
func (p *parser) plainEnd(i int, inFlow bool) int {
	end := i
	for ; i < len(p.text); i++ {
		switch c := p.text[i]; {
		case isSpace(c):
			continue
		case c < ' ',
			c == '#' && i > end,
			c == ':' && (p.blankAt(i+1) || inFlow && isFlowSign(p.at(i+1))),
			inFlow && isFlowSign(c):
			return end
		}
		end = i + 1
	}
	return end
}

// nextLine goes from the line end at i to the next line that is not blank. It
// returns that line's first byte of content and of all, and the line ends crossed.
func (p *parser) nextLine(i int) (content, start, breaks int) {
	for isBreak(p.at(i)) {
		start = afterBreak(p.text, i)
		i = skipSpaces(p.text, start)
		breaks++
	}
	return i, start, breaks
}

// indentAt counts the spaces at the start of a line.
func (p *parser) indentAt(start int) int {
	i := start
	for p.at(i) == ' ' {
		i++
	}
	return i - start
}

// fold is what line ends in the middle of text stand for.
func fold(breaks int) string {
	if breaks == 1 {
		return " "
	}
	return strings.Repeat("\n", breaks-1)
}

// plain reads unquoted text, which goes on over lines indented beyond indent.
func (p *parser) plain(indent int, inFlow bool) string {
	if !p.plainStarts(inFlow) {
		p.unexpected()
	}
	firstLine := p.text[p.i:p.plainEnd(p.i, inFlow)]
	p.refusePasted(p.i, p.i+len(firstLine))
	p.take(p.i + len(firstLine))
	var folded strings.Builder
	for {
		next, start, breaks := p.nextLine(skipSpaces(p.text, p.i))
		if breaks == 0 || p.indentAt(start) <= indent || p.at(next) == '#' || p.markerAt(start) {
			break
		}
		end := p.plainEnd(next, inFlow)
		if end == next || p.at(skipSpaces(p.text, end)) == ':' {
			break // a key that is out of line is reported as that
		}
		p.refusePasted(next, end)
		if folded.Len() == 0 {
			folded.WriteString(firstLine)
		}
		folded.WriteString(fold(breaks))
		folded.WriteString(p.text[next:end])
		p.i, p.lineStart = end, start
	}
	if folded.Len() == 0 {
		return firstLine
	}
	return folded.String()
}

func quoteStyle(quote byte) style {
	if quote == '"' {
		return doubleQuoted
	}
	return singleQuoted
}

// quoteEnd is the offset after the closing quote, or 0 if that isn't on this line.
func (p *parser) quoteEnd() int {
	quote := p.text[p.i]
	for i := p.i + 1; i < len(p.text) && !isBreak(p.text[i]); i++ {
		switch c := p.text[i]; {
		case c == '\\' && quote == '"' && !isBreak(p.at(i+1)), c == '\'' && quote == c && p.at(i+1) == c:
			i++
		case c == quote:
			return i + 1
		}
	}
	return 0
}

// quoted reads text in single or double quotes.
func (p *parser) quoted(indent int) string {
	first, quote := p.i, p.text[p.i]
	if end := p.quoteEnd(); end > 0 {
		if s := p.text[first+1 : end-1]; !strings.Contains(s, `\`) && !strings.Contains(s, "''") {
			p.take(end)
			return s
		}
	}
	var out []byte
	solid := 0 // length of out without the spaces that a line end would drop
	for i := first + 1; i < len(p.text); {
		c := p.text[i]
		escaped := c == '\\' && quote == '"'
		switch {
		case isBreak(c), escaped && isBreak(p.at(i+1)):
			if escaped {
				i++
			}
			next, start, breaks := p.nextLine(i)
			if p.markerAt(start) || p.indentAt(start) <= indent && p.at(next) != quote {
				p.unclosedQuote(first)
			}
			if escaped {
				out = append(out, strings.Repeat("\n", breaks-1)...)
			} else {
				out = append(out[:solid], fold(breaks)...)
			}
			i, p.lineStart = next, start
		case escaped:
			var r rune
			r, i = p.escape(i)
			out = utf8.AppendRune(out, r)
		case c == '\'' && quote == c && p.at(i+1) == c:
			out, i = append(out, c), i+2
		case c == quote:
			p.take(i + 1)
			return string(out)
		default:
			out, i = append(out, c), i+1
		}
		if !isSpace(c) {
			solid = len(out)
		}
	}
	p.unclosedQuote(first)
	return ""
}

var (
	escapes = map[byte]rune{
		'0': 0, 'a': '\a', 'b': '\b', 't': '\t', '\t': '\t', 'n': '\n', 'v': '\v', 'f': '\f', 'r': '\r', 'e': 0x1b,
		' ': ' ', '"': '"', '\'': '\'', '/': '/', '\\': '\\', 'N': 0x85, '_': 0xa0, 'L': 0x2028, 'P': 0x2029,
	}
	hexDigits = map[byte]int{'x': 2, 'u': 4, 'U': 8}
)

// escape reads the sequence whose backslash is at i.
func (p *parser) escape(i int) (r rune, end int) {
	if r, ok := escapes[p.at(i+1)]; ok {
		return r, i + 2
	}
	r, end = p.hexEscape(i)
	if utf16.IsSurrogate(r) && strings.HasPrefix(p.text[end:], `\u`) {
		low, after := p.hexEscape(end)
		if both := utf16.DecodeRune(r, low); both != utf8.RuneError {
			return both, after
		}
	}
	if !utf8.ValidRune(r) {
		p.fail(i, "%s is not a character", p.text[i:end])
	}
	return r, end
}

func (p *parser) hexEscape(i int) (r rune, end int) {
	end = i + 2 + hexDigits[p.at(i+1)]
	if end <= len(p.text) {
		if code, err := strconv.ParseUint(p.text[i+2:end], 16, 32); err == nil {
			return rune(code), end
		}
	}
	p.fail(i, `this backslash starts no known escape; write \\ for a backslash, or / in a file's path`)
	return 0, 0
}

// blockText reads the lines under a | or >.
func (p *parser) blockText(n *node, indent int) {
	n.form, n.style, n.start = setting.IsText, blockText, int32(p.i)
	folds := p.at(p.i) == '>'
	chomp, column := p.blockHeader(indent)
	var out strings.Builder
	end, breaks, wasIndented := p.i, 0, false
	for i := afterBreak(p.text, p.i); i < len(p.text) && !p.markerAt(i); {
		spaces, stop := p.indentAt(i), lineEnd(p.text, i)
		blank := i+spaces == stop
		if column == 0 && !blank {
			column = max(spaces, indent+1, 1)
		}
		if !blank && spaces < column {
			break
		}
		if column > 0 && i+column < stop {
			line := p.text[i+column : stop]
			if folds && out.Len() > 0 && !wasIndented && !isSpace(line[0]) {
				out.WriteString(fold(breaks))
			} else {
				out.WriteString(strings.Repeat("\n", breaks))
			}
			out.WriteString(line)
			end, breaks, wasIndented = stop, 0, isSpace(line[0])
		}
		if stop < len(p.text) {
			breaks++
		}
		i = afterBreak(p.text, stop)
	}
	if chomp == '+' {
		out.WriteString(strings.Repeat("\n", breaks))
	} else if chomp != '-' && out.Len() > 0 && breaks > 0 {
		out.WriteByte('\n')
	}
	n.text, n.end = out.String(), int32(end)
	p.take(end)
}

// blockHeader reads the line of a | or >. The column is 0 unless it is stated.
func (p *parser) blockHeader(indent int) (chomp byte, column int) {
	i := p.i + 1
	for ; ; i++ {
		if c := p.at(i); chomp == 0 && (c == '+' || c == '-') {
			chomp = c
		} else if column == 0 && c >= '1' && c <= '9' {
			column = max(indent, 0) + int(c-'0')
		} else {
			break
		}
	}
	if i = skipSpaces(p.text, i); !p.blankAt(i) && p.at(i) != '#' {
		p.fail(p.i, "text after %c starts on the next line; if %[1]c is part of the text, put it in quotes", p.at(p.i))
	}
	p.take(lineEnd(p.text, i))
	return chomp, column
}
