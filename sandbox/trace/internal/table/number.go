package table

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// Numbers reads the numbers of one file, which must agree on their decimal mark.
type Numbers struct {
	point, comma string // the first number with each mark
	plainComma   bool   // some comma can't be a mark of thousands
}

var (
	grouped   = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(?:(?:,\d{3})+\.\d+|(?:,\d{3}){2,}|(?:\.\d{3})+,\d+|(?:\.\d{3}){2,}|(?:[ '’\x{a0}\x{202f}]\d{3})+(?:[.,]\d+)?)$`)
	thousands = regexp.MustCompile(`^[-+]?[1-9]\d{0,2},\d{3}$`)
)

// Parse returns a finite number.
func (n *Numbers) Parse(given string) (float64, error) {
	text := given
	x, err := strconv.ParseFloat(text, 64)
	if err != nil {
		if text = strings.Replace(text, "−", "-", 1); grouped.MatchString(text) {
			digits := strings.TrimLeft(text, "+-0123456789")
			text = strings.ReplaceAll(text, string([]rune(digits)[0]), "")
		}
		x, err = strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	}
	if err != nil || math.IsNaN(x) || math.IsInf(x, 0) || strings.ContainsAny(text, "xX_") {
		return 0, errors.New("is not a finite number")
	}
	if strings.Contains(text, ",") {
		if n.plainComma = n.plainComma || !thousands.MatchString(given); n.comma == "" {
			n.comma = given
		}
	} else if n.point == "" && strings.Contains(text, ".") {
		n.point = given
	}
	if n.point != "" && n.comma != "" {
		return 0, fmt.Errorf("can't be read, as the file has both %s and %s; use one decimal mark, and none for thousands", n.point, n.comma)
	}
	return x, nil
}

// Doubt returns a number whose comma may mark decimals or thousands, if nothing in the file settles which.
func (n *Numbers) Doubt() string {
	if n.plainComma {
		return ""
	}
	return n.comma
}
