package check

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"
)

// Suite is the outcome of checking one file.
type Suite struct {
	File    string
	Results []Result
	Err     error  // why the file could not be checked, if so
	Variant string // in which it was checked, if any
}

// Title returns the file's name, with the variant.
func (s *Suite) Title() string {
	if s.Variant == "" {
		return s.File
	}
	return s.File + " (" + s.Variant + ")"
}

// Failures counts the lines that failed.
func (s *Suite) Failures() (n int) {
	for _, r := range s.Results {
		if !r.Passed {
			n++
		}
	}
	return n
}

type junitCounts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
}

type junitRoot struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string      `xml:"name,attr"`
	Class   string      `xml:"classname,attr"`
	File    string      `xml:"file,attr"`
	Line    int         `xml:"line,attr,omitempty"`
	Failure *junitFault `xml:"failure"`
	Error   *junitFault `xml:"error"`
}

type junitFault struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// WriteJUnit writes a JUnit XML report: a test suite for each file, and a test
// case for each line. A file that could not be checked is one case with an error.
// A name that a file repeats gets a number.
func WriteJUnit(w io.Writer, suites []Suite) error {
	root := junitRoot{junitCounts: junitCounts{Name: "sightline"}}
	taken := map[[2]string]bool{}
	// Readers tell cases apart by their file and name alone, and keep one of two that are alike.
	unique := func(file, name string) string {
		free := name
		for n := 2; taken[[2]string{file, free}]; n++ {
			free = fmt.Sprintf("%s (%d)", name, n)
		}
		taken[[2]string{file, free}] = true
		return free
	}
	for _, s := range suites {
		out := junitSuite{junitCounts: junitCounts{Name: s.Title(), Failures: s.Failures()}}
		if s.Err != nil {
			first, _, _ := strings.Cut(s.Err.Error(), "\n")
			out.Errors = 1
			out.Cases = append(out.Cases, junitCase{
				Name:  unique(s.Title(), "has checks that can run"),
				Class: s.Title(),
				File:  s.File,
				Error: &junitFault{first, s.Err.Error()},
			})
		}
		for _, r := range s.Results {
			c := junitCase{Name: unique(s.Title(), r.Name), Class: s.Title(), File: s.File, Line: r.Pos.Line}
			if !r.Passed {
				c.Failure = &junitFault{r.Message, strings.Join(append([]string{r.Message}, r.Why...), "\n")}
			}
			out.Cases = append(out.Cases, c)
		}
		out.Tests = len(out.Cases)
		root.Tests, root.Failures, root.Errors = root.Tests+out.Tests, root.Failures+out.Failures, root.Errors+out.Errors
		root.Suites = append(root.Suites, out)
	}
	text, err := xml.MarshalIndent(root, "", "  ")
	if err == nil {
		_, err = io.WriteString(w, xml.Header+string(text)+"\n")
	}
	return err
}
