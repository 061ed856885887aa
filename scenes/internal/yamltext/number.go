package yamltext

import (
	"strconv"
	"strings"
)

// numberKind is what kind of number a word of YAML is.
type numberKind uint8

const (
	notNumber numberKind = iota
	decimal
	prefixed // hexadecimal or octal
	notFinite
)

// overflowDigits, times 10^309 with the point before them, is where float64 ends.
const overflowDigits = "179769313486231580793"

// kindOfNumber goes by spelling alone. Converting some numbers takes a thousand
// times longer than reading them, which would delay refusing a text that is too large.
func kindOfNumber(s string) numberKind {
	rest := unsigned(s)
	switch {
	case rest == "" || rest[0] != '.' && !isDigit(rest[0]):
		return notNumber
	case rest == ".inf", rest == ".Inf", rest == ".INF", rest == ".nan", rest == ".NaN", rest == ".NAN":
		return notFinite
	case strings.HasPrefix(s, "0x"), strings.HasPrefix(s, "0o"):
		if _, err := strconv.ParseUint(s, 0, 64); err != nil || strings.Contains(s, "_") {
			return notNumber
		}
		return prefixed
	}
	whole, rest := cutDigits(rest)
	fraction, exponent := "", 0
	if strings.HasPrefix(rest, ".") {
		fraction, rest = cutDigits(rest[1:])
	}
	if rest != "" && (rest[0] == 'e' || rest[0] == 'E') {
		if digits, after := cutDigits(unsigned(rest[1:])); digits != "" && after == "" {
			clamped, _ := strconv.ParseInt(rest[1:], 10, 30)
			exponent, rest = int(clamped), ""
		}
	}
	switch {
	case rest != "" || whole == "" && fraction == "":
		return notNumber
	case len(whole)+exponent < 309:
		return decimal
	}
	digits := strings.TrimLeft(whole+fraction, "0")
	if magnitude := len(digits) - len(fraction) + exponent; digits != "" && (magnitude > 309 || magnitude == 309 && digits >= overflowDigits) {
		return notFinite
	}
	return decimal
}

// number converts a word that is a finite number.
func number(s string) float64 {
	if kindOfNumber(s) == prefixed {
		u, _ := strconv.ParseUint(s, 0, 64)
		return float64(u)
	}
	x, _ := strconv.ParseFloat(s, 64)
	return x
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func unsigned(s string) string {
	if s != "" && (s[0] == '-' || s[0] == '+') {
		return s[1:]
	}
	return s
}

func cutDigits(s string) (digits, rest string) {
	i := 0
	for i < len(s) && isDigit(s[i]) {
		i++
	}
	return s[:i], s[i:]
}
