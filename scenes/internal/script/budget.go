package script

import (
	"errors"
	"fmt"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// Starlark counts instructions, but one instruction can build or scan a value
// of any size. So the operations that can are also charged by the size of their
// values, before they run. That keeps a mistake from taking the app's memory or
// time. It is no defence against a script written to do harm.

// MaxSteps is the budget of one update, one draw, or the loading of a script.
const MaxSteps = 500_000

const (
	wordsPerStep = 4   // of a value that is built or scanned
	querySteps   = 50  // for a cast or an overlap
	maxIntBits   = 256 // in a whole number
	maxNesting   = 32  // of lists, tuples and dicts; anything deeper is taken to hold itself
)

var errBudget = fmt.Errorf("it took more than its budget of %d steps: is there an endless loop, or a huge value?", MaxSteps)

func newThread() *starlark.Thread {
	thread := &starlark.Thread{OnMaxSteps: func(t *starlark.Thread) { t.Cancel(errBudget.Error()) }}
	thread.SetMaxExecutionSteps(MaxSteps)
	return thread
}

// charge takes steps from the budget. They are a float so that no product overflows.
// Converting them keeps a caller's product from fusing with the sum.
func charge(thread *starlark.Thread, steps float64) error {
	if float64(thread.Steps)+float64(steps) >= MaxSteps {
		return errBudget
	}
	thread.Steps += uint64(steps)
	return nil
}

// weight returns about how many words a value holds, counting shared parts each
// time, as comparing or printing it would. It stops once no budget could pay.
func weight(v starlark.Value) float64 {
	total := 0
	weigh(v, 0, &total)
	return float64(total)
}

func weigh(v starlark.Value, depth int, total *int) {
	const tooMuch = MaxSteps * wordsPerStep
	if *total++; depth > maxNesting {
		*total = tooMuch
	}
	switch v := v.(type) {
	case starlark.String:
		*total += len(v) / 8
	case starlark.Bytes:
		*total += len(v) / 8
	case *starlark.Dict:
		for key, item := range v.Entries() {
			if *total >= tooMuch {
				return
			}
			weigh(key, depth+1, total)
			weigh(item, depth+1, total)
		}
	case starlark.Iterable:
		items := v.Iterate()
		defer items.Done()
		for item := starlark.Value(nil); *total < tooMuch && items.Next(&item); {
			weigh(item, depth+1, total)
		}
	}
}

func isNumber(v starlark.Value) bool {
	switch v.(type) {
	case starlark.Int, starlark.Float:
		return true
	}
	return false
}

// chargeOperator pays for x op y.
func chargeOperator(thread *starlark.Thread, op syntax.Token, x, y starlark.Value) error {
	if isNumber(x) && isNumber(y) {
		return errors.Join(checkInt(x), checkInt(y))
	}
	words := 0.0
	switch _, table := y.(*starlark.Dict); {
	case op == syntax.STAR:
		words = max(repeated(x, y), repeated(y, x))
	case op == syntax.PERCENT:
		text, _ := starlark.AsString(x)
		words = weight(x) + float64(float64(strings.Count(text, "%("))*weight(y)) + weight(y)
	case (op == syntax.IN || op == syntax.NOT_IN) && (table || y.Type() == "set"):
		words = weight(x)
	case op == syntax.PLUS_EQ && x.Type() == "list":
		words = weight(y) // it grows in place
	default:
		words = weight(x) + weight(y)
	}
	return charge(thread, words/wordsPerStep)
}

func repeated(sequence, times starlark.Value) float64 {
	n, _ := starlark.AsFloat(times)
	if starlark.Len(sequence) <= 0 || sequence.Type() == vectorClass.name || !(n > 0) {
		return 0
	}
	return weight(sequence) * n
}

func checkInt(v starlark.Value) error {
	if i, ok := v.(starlark.Int); ok {
		if _, small := i.Int64(); !small && i.BigInt().BitLen() > maxIntBits {
			return fmt.Errorf("a whole number has grown past the limit of %d bits", maxIntBits)
		}
	}
	return nil
}

// metered returns a built-in function or method that first pays for what it is given.
func metered(f *starlark.Builtin) *starlark.Builtin {
	return builtin(f.Name(), func(a arguments) (starlark.Value, error) {
		words := weight(a.args)
		for _, pair := range a.kwargs {
			words += weight(pair)
		}
		text, _ := starlark.AsString(f.Receiver())
		switch name := f.Name(); {
		case name == "join" && len(a.args) > 0:
			words *= 1 + float64(float64(len(text))/8)
		case name == "format":
			words *= 1 + float64(strings.Count(text, "{"))
		case name == "replace" && len(a.args) > 0:
			old, _ := starlark.AsString(a.args[0])
			words *= 1 + float64(strings.Count(text, old))
		case name == "sorted":
			words *= 16
		case name == "int" && words > 1000:
			return nil, a.errorf("the number is too long")
		}
		if f.Receiver() != nil {
			words = float64(words) + float64(len(text)) + weight(f.Receiver())
		}
		if err := charge(a.thread, words/wordsPerStep); err != nil {
			return nil, err
		}
		return f.CallInternal(a.thread, a.args, a.kwargs)
	})
}

// The functions that meter puts in a script. No script can spell their names.
const (
	meterOperator = "$operator" // (op, x, y) returns x op y
	meterOperand  = "$operand"  // (op, x, y) returns y
	meterValue    = "$value"    // (v) returns v
	meterMethod   = "$method"   // (x.name) returns the same, metered
)

// meters returns those functions, and Starlark's own with meters on them.
func meters() starlark.StringDict {
	operand := func(a arguments) (syntax.Token, error) {
		op, _ := starlark.AsInt32(a.args[0])
		return syntax.Token(op), chargeOperator(a.thread, syntax.Token(op), a.args[1], a.args[2])
	}
	names := starlark.StringDict{
		meterOperand: builtin(meterOperand, func(a arguments) (starlark.Value, error) {
			_, err := operand(a)
			return a.args[2], err
		}),
		meterOperator: builtin(meterOperator, func(a arguments) (starlark.Value, error) {
			switch op, err := operand(a); {
			case err != nil:
				return nil, err
			case syntax.LT <= op && op <= syntax.NEQ:
				holds, err := starlark.Compare(op, a.args[1], a.args[2])
				return starlark.Bool(holds), err
			default:
				return starlark.Binary(op, a.args[1], a.args[2])
			}
		}),
		meterValue: builtin(meterValue, func(a arguments) (starlark.Value, error) {
			return a.args[0], charge(a.thread, weight(a.args[0])/wordsPerStep)
		}),
		meterMethod: builtin(meterMethod, func(a arguments) (starlark.Value, error) {
			if f, ok := a.args[0].(*starlark.Builtin); ok && f.Receiver() != nil {
				return metered(f), nil
			}
			return a.args[0], nil
		}),
		"print": builtin("print", func(a arguments) (starlark.Value, error) {
			return nil, a.errorf("there is nowhere to print; write a string output, or draw with g.label")
		}),
	}
	for _, name := range strings.Fields("all any bytes dict enumerate fail float hash int list max min repr reversed set sorted str tuple zip") {
		names[name] = metered(starlark.Universe[name].(*starlark.Builtin))
	}
	return names
}
