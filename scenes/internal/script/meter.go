package script

import (
	"fmt"
	"reflect"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

const maxSyntaxDepth = 500

// costlyMethods are the names of the built-in methods whose work grows with their values.
var costlyMethods = func() map[string]bool {
	costly := map[string]bool{}
	for _, v := range []starlark.HasAttrs{starlark.String(""), new(starlark.List), new(starlark.Dict), new(starlark.Set)} {
		for _, name := range v.AttrNames() {
			costly[name] = !slices.Contains([]string{"append", "add", "get", "pop", "setdefault"}, name)
		}
	}
	return costly
}()

// meter rewrites a script so that each operation on values that may be large goes through the budget.
func meter(tree *syntax.File) error {
	var m rewriter
	tree.Stmts = m.block(tree.Stmts, 0)
	return m.err
}

type rewriter struct {
	temporaries int
	err         error
}

func (m *rewriter) block(statements []syntax.Stmt, depth int) (result []syntax.Stmt) {
	for _, statement := range statements {
		m.children(statement, depth, false)
		switch s := statement.(type) {
		case *syntax.LoadStmt:
			m.err = syntax.Error{Pos: s.Load, Msg: "a script stands alone, so it can't load another file"}
		case *syntax.WhileStmt:
			// A bare jump has no position, and an endless loop must be able to name its line.
			not := func(e syntax.Expr) syntax.Expr { return &syntax.UnaryExpr{OpPos: s.While, Op: syntax.NOT, X: e} }
			s.Cond = not(callOf(meterValue, s.While, not(s.Cond)))
		case *syntax.AssignStmt:
			if s.Op != syntax.EQ {
				result = append(result, m.augment(s)...)
			}
		}
		result = append(result, statement)
	}
	return result
}

// augment meters x += y and its like. For a[i] += y it returns statements that work out a and i once.
func (m *rewriter) augment(s *syntax.AssignStmt) (before []syntax.Stmt) {
	hoist := func(e *syntax.Expr) syntax.Expr {
		m.temporaries++
		name := func() syntax.Expr { return &syntax.Ident{NamePos: s.OpPos, Name: fmt.Sprint("$", m.temporaries)} }
		before = append(before, &syntax.AssignStmt{OpPos: s.OpPos, Op: syntax.EQ, LHS: name(), RHS: *e})
		*e = name()
		return name()
	}
	for paren, ok := s.LHS.(*syntax.ParenExpr); ok; paren, ok = s.LHS.(*syntax.ParenExpr) {
		s.LHS = paren.X
	}
	var old syntax.Expr
	switch target := s.LHS.(type) {
	case *syntax.Ident:
		old = new(*target)
	case *syntax.IndexExpr:
		old = &syntax.IndexExpr{X: hoist(&target.X), Lbrack: target.Lbrack, Y: hoist(&target.Y), Rbrack: target.Rbrack}
	default:
		return nil // nothing else can be assigned to
	}
	op := s.Op
	if op != syntax.PLUS_EQ {
		op = op - syntax.PLUS_EQ + syntax.PLUS
	}
	s.RHS = callOf(meterOperand, s.OpPos, token(op, s.OpPos), old, s.RHS)
	return before
}

// children rewrites what a node holds. assigned is set within the target of an assignment or a loop.
func (m *rewriter) children(node syntax.Node, depth int, assigned bool) {
	if depth++; depth > maxSyntaxDepth {
		m.err = syntax.Error{Pos: syntax.Start(node), Msg: fmt.Sprintf("the code nests more than %d deep", maxSyntaxDepth)}
	}
	fields := reflect.ValueOf(node).Elem()
	for i := 0; i < fields.NumField() && m.err == nil; i++ {
		about := fields.Type().Field(i)
		if !about.IsExported() {
			continue
		}
		assigned := assigned || about.Name == "LHS" || about.Name == "Vars"
		switch field := fields.Field(i).Addr().Interface().(type) {
		case *syntax.Expr:
			*field = m.expr(*field, depth, assigned)
		case *[]syntax.Expr:
			for j, e := range *field {
				(*field)[j] = m.expr(e, depth, assigned)
			}
		case *[]syntax.Stmt:
			*field = m.block(*field, depth)
		case *[]syntax.Node:
			for _, clause := range *field {
				m.children(clause, depth, false)
			}
		}
	}
}

func (m *rewriter) expr(e syntax.Expr, depth int, assigned bool) syntax.Expr {
	if e == nil {
		return nil
	}
	_, indexed := e.(*syntax.IndexExpr)
	if m.children(e, depth, assigned && !indexed); assigned {
		return e
	}
	switch e := e.(type) {
	case *syntax.BinaryExpr:
		// A keyword argument is a BinaryExpr too.
		if e.Op != syntax.EQ && e.Op != syntax.AND && e.Op != syntax.OR && e.Op != syntax.SLASH {
			return callOf(meterOperator, e.OpPos, token(e.Op, e.OpPos), e.X, e.Y)
		}
	case *syntax.CallExpr:
		for _, arg := range e.Args {
			if spread, ok := arg.(*syntax.UnaryExpr); ok && (spread.Op == syntax.STAR || spread.Op == syntax.STARSTAR) {
				spread.X = callOf(meterValue, spread.OpPos, spread.X)
			}
		}
	case *syntax.SliceExpr:
		return callOf(meterValue, e.Lbrack, e)
	case *syntax.TupleExpr:
		return callOf(meterValue, syntax.Start(e), e)
	case *syntax.DotExpr:
		if costlyMethods[e.Name.Name] {
			return callOf(meterMethod, e.Dot, e)
		}
	}
	return e
}

func callOf(name string, at syntax.Position, args ...syntax.Expr) syntax.Expr {
	return &syntax.CallExpr{Fn: &syntax.Ident{NamePos: at, Name: name}, Lparen: at, Args: args, Rparen: at}
}

func token(op syntax.Token, at syntax.Position) syntax.Expr {
	return &syntax.Literal{Token: syntax.INT, TokenPos: at, Value: int64(op)}
}
