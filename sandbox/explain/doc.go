// Package explain says why an agent does or does not sense a target, and how it
// came to be at its tier.
//
// An [Explainer] answers questions about one recording. Its verdicts are the
// results that the sensors recorded. The reasons come from running each sensor
// again on the frame of its last pulse, and every value that is offered as a
// [Flip] has been applied to that frame and seen to work.
package explain
