// Package draw builds lists of plain draw commands, which render/gpu shows in
// a window and render/raster turns into a picture.
//
// The origin is at the top left and Y points down. Coordinates, widths and font
// sizes are device pixels, or logical points after [List.SetScale]. Angles are
// degrees from +X towards +Y, so they run clockwise on the screen. Edges are
// feathered by one pixel. Shapes outside the clip, or with a coordinate that is
// not a number, cost almost nothing and draw nothing.
//
//   - Fill: [List.Rect], [List.RoundRect], [List.Circle], [List.Polygon],
//     [List.Fan], [List.Glow], [List.Lamp], [List.Area], [List.Shadow].
//   - Stroke: [List.Line], [List.Polyline], [List.Outline], [List.Dashed],
//     [List.Ring], [List.Arc], [List.RoundOutline], [List.Arrow].
//   - Text: [List.Text], and [Font] to measure, shorten and wrap it.
//   - Pictures: [List.Image], [List.Mask].
//   - Clip and combine: [List.PushClip], [List.PopClip], [List.Append].
//   - Colours and rectangles: [Fade], [Mix], [XYWH].
//   - Write a back end: [List.Commands].
package draw
