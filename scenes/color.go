package scenes

import (
	"fmt"
	"regexp"
	"strings"

	"sightline/ai/setting"
)

// In YAML a # starts a comment, so a colour with no quotes is no value at all.
var (
	bareColorOnItsLine = regexp.MustCompile(`^[ -]*color: +(#[0-9a-fA-F]{3,8})\b`)
	bareColorInBraces  = regexp.MustCompile(`^[^#]*[{,] *color: +(#[0-9a-fA-F]{3,8}) *[,}]`)
)

// bareColors returns a problem for each line of a text that a pattern finds such a colour in.
func bareColors(name, text string, pattern *regexp.Regexp, warning bool) (problems setting.Problems) {
	number := 0
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)) {
		number++
		if !strings.Contains(line, "color:") || len(problems) == setting.MaxProblems {
			continue
		}
		if at := pattern.FindStringSubmatchIndex(line); at != nil {
			problems = append(problems, setting.Problem{
				Pos:     setting.Pos{File: name, Line: number, Column: len([]rune(line[:at[2]])) + 1},
				Message: fmt.Sprintf("# starts a comment, so this colour is not read; put it in quotes, as %q", line[at[2]:at[3]]),
				Warning: warning,
			})
		}
	}
	return problems
}
