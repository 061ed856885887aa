package setting

import (
	"math"
	"regexp"
	"strconv"
	"strings"
)

// String returns v as one line of flow YAML that reads back equal.
func (v Value) String() string { return string(v.appendFlow(nil)) }

func (v Value) appendFlow(buf []byte) []byte {
	switch v.Form {
	case IsBool:
		return strconv.AppendBool(buf, v.Bool)
	case IsNumber:
		return append(buf, formatNumber(v.Number)...)
	case IsText:
		return appendText(buf, v.Text)
	case IsList:
		buf = append(buf, '[')
		for i, item := range v.List {
			if i > 0 {
				buf = append(buf, ", "...)
			}
			buf = item.appendFlow(buf)
		}
		return append(buf, ']')
	case IsMap:
		buf = append(buf, '{')
		for i, e := range v.Map {
			if i > 0 {
				buf = append(buf, ", "...)
			}
			buf = e.Value.appendFlow(append(appendText(buf, e.Key), ": "...))
		}
		return append(buf, '}')
	}
	return append(buf, "null"...)
}

// formatNumber gives the shortest spelling that YAML reads back as x.
func formatNumber(x float64) string {
	switch size := math.Abs(x); {
	case math.IsNaN(x):
		return ".nan"
	case math.IsInf(x, 1):
		return ".inf"
	case math.IsInf(x, -1):
		return "-.inf"
	case x == 0:
		return "0"
	case size >= 1e-9 && size < 1e18:
		return strconv.FormatFloat(x, 'f', -1, 64)
	}
	text := strconv.FormatFloat(x, 'e', -1, 64)
	if !strings.Contains(text, ".") {
		text = strings.Replace(text, "e", ".0e", 1) // YAML 1.1 readers need the point
	}
	return text
}

var (
	plainText    = regexp.MustCompile(`^[\pL_]([\pL\pN_./ -]*[\pL\pN_./-])?$`)
	reservedWord = regexp.MustCompile(`(?i)^(null|true|false|_[\d_.].*)$`)
	plainNumber  = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)
)

func appendText(buf []byte, s string) []byte {
	if plainText.MatchString(s) && !reservedWord.MatchString(s) && !strings.Contains(s, " -") {
		return append(buf, s...)
	}
	return strconv.AppendQuote(buf, strings.ToValidUTF8(s, "\uFFFD"))
}

// flowScalar matches, in a flow list or map, a quoted text or a bare word, and then the colon that makes it a key.
var flowScalar = regexp.MustCompile(`("(?:\\.|[^"\\])*"|[^"\[\]{},:\s][^\]},:]*)\s*(:?)`)

// parseFlow reads a default tag, which is JSON whose texts need no quotes.
func parseFlow(text string) (v Value, err error) {
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, "[") || strings.HasPrefix(text, "{") {
		text = flowScalar.ReplaceAllStringFunc(text, func(match string) string {
			parts := flowScalar.FindStringSubmatch(match)
			return scalarAsJSON(strings.TrimSpace(parts[1]), parts[2] != "") + parts[2]
		})
	} else if text != "" {
		text = scalarAsJSON(text, false)
	}
	err = v.UnmarshalJSON([]byte(text))
	return v, err
}

func scalarAsJSON(word string, isKey bool) string {
	switch {
	case strings.HasPrefix(word, `"`):
		unquoted, err := strconv.Unquote(word)
		if err != nil {
			return word // for the JSON reader to refuse
		}
		word = unquoted
	case isKey:
	case word == "null" || word == "true" || word == "false":
		return word
	case plainNumber.MatchString(word):
		x, _ := strconv.ParseFloat(word, 64) // one that is too large becomes .inf, which is no JSON
		return formatNumber(x)
	}
	quoted, _ := TextValue(word).MarshalJSON() // any text is JSON
	return string(quoted)
}
