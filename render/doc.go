// Package render turns a [sandbox.Frame] into draw commands: the level, the
// bodies in it, and overlays that show what each agent senses and believes.
//
//   - Draw into a list: [Renderer.Draw], with a [Camera] and [Options].
//   - Choose what shows: [Overlays], [Toggles].
//   - Frame a scene: [Extent], [Camera.Fit].
//   - Find what is under the pointer: [Pick].
//   - Make a picture or a clip with no display: [Picture], [NewClip].
//   - Draw a tier as the canvas does: [TierMark].
//
// How much is drawn of an agent depends on what is in view. A selected or
// hovered agent shows everything. A few agents show their casts and, unless
// another agent is selected, their sight lines and memories. A crowd shows
// cones and tiers. What is out of view is not drawn at all.
package render
