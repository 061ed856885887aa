package shell

// clipboard uses the system's clipboard, and keeps its own where there is none.
type clipboard struct {
	text    string
	private bool // the system refused text, so what it holds is older
	told    bool // and the user knows
}

func (c *clipboard) read() string {
	if text, err := readSystemClipboard(); err == nil && !c.private {
		return text
	}
	return c.text
}

func (c *clipboard) write(text string) { c.text, c.private = text, writeSystemClipboard(text) != nil }

// notice says, once, why what was copied did not reach other programs. X11 and Wayland need a helper program for that.
func (c *clipboard) notice() string {
	if !c.private || c.told || !usesX11() {
		return ""
	}
	c.told = true
	return "Copied within Sightline only. To copy and paste with other programs, install xclip, or wl-clipboard on Wayland."
}
