// Package check verifies the expect lines of a scene.
//
//   - To judge a run that you play yourself: [NewEvaluator].
//   - To play a scene or a recording and have each failure explained: [Run].
//   - To report to a CI server: [WriteJUnit].
//   - To turn a moment of a recording into a scene with checks: [Distil].
package check
