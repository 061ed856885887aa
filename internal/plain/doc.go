// Package plain flattens plain Go values to 64-bit words, so that simulation
// state can be hashed, saved, copied and compared field by field.
//
// A plain type is a bool, an integer, a float64, a string, or an array, slice
// or struct of plain types. Unexported fields count. The fields of an embedded
// struct count as the outer struct's own. A field tagged `plain:"-"` may have
// any type: it is never written, copied or compared.
//
// A value's words are its bools and numbers, one word each, through all nested
// structs and arrays, and then its strings and slices. A number therefore keeps
// its position however the slices beside it grow. A string is its length and
// then eight bytes a word; a slice is its length and then each element in this
// same form. Negative zero is stored as zero, and a nil slice as an empty one.
// The words are the same on every CPU.
package plain
