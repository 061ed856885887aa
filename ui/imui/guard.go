package imui

// Guard runs body. If body panics, its controls are withdrawn, the frame can go on as if it had not been called, and
// failed is given what it panicked with. failed runs before the stack unwinds, so it can record the stack.
func (c *Context) Guard(body func(), failed func(cause any)) {
	scope, path, frame, layer, clip, view := c.scope, len(c.path), c.frame, c.layer, c.layer.clip, c.layer.view
	disabled, mixed, depth := c.disabled, c.mixed, c.depth
	modals, layers, hits := c.modals, len(c.layers), len(c.mouse.hits)
	defer func() {
		cause := recover()
		if cause == nil {
			return
		}
		c.scope, c.path, c.frame, c.next = scope, c.path[:path], frame, request{}
		c.layer, layer.clip, layer.view = layer, clip, view
		c.disabled, c.mixed, c.depth = disabled, mixed, depth
		// A dialog that is half shown would block the window, with no way to close it.
		c.modals, c.layers, c.mouse.hits = modals, c.layers[:layers], c.mouse.hits[:hits]
		failed(cause)
	}()
	body()
}
