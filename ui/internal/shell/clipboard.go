package shell

// clipboard uses the system's clipboard, and keeps its own where there is none.
type clipboard struct {
	text    string
	private bool // the system refused text, so what it holds is older
}

func (c *clipboard) read() string {
	if text, err := readSystemClipboard(); err == nil && !c.private {
		return text
	}
	return c.text
}

func (c *clipboard) write(text string) { c.text, c.private = text, writeSystemClipboard(text) != nil }
