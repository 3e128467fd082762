// Generic functions and types, with inference.
package main

import "fmt"

type Number interface{ ~int | ~float64 }

func Sum[N Number](values ...N) (total N) {
	for _, v := range values {
		total += v
	}
	return total / 2
}

func Map[S ~[]E, E, R any](s S, f func(E) R) []R {
	out := make([]R, 0, len(s))
	for _, e := range s {
		out = append(out, f(e))
	}
	return out
}

func Ptr[T any](v T) *T { return &v }

func Zero[T any]() (zero T) { return }

func Invert[K, V comparable](m map[K]V) map[V]K {
	out := map[V]K{}
	for k, v := range m {
		out[v] = k
	}
	return out
}

type Stack[T any] struct{ items []T }

func (s *Stack[T]) Push(v T) { s.items = append(s.items, v) }
func (s Stack[_]) Len() int  { return len(s.items) }
func (s *Stack[T]) Pop() (T, bool) {
	var none T
	if len(s.items) == 0 {
		return none, false
	}
	last := s.items[len(s.items)-1]
	s.items = s.items[:len(s.items)-1]
	return last, true
}

func Peek[T any](s *Stack[T]) T { return s.items[s.Len()-1] }

type Pair[K comparable, V any] struct {
	Key   K
	Value V
}

type Tree[T Number] struct {
	Left, Right *Tree[T]
	Value       T
}

func (t *Tree[T]) Insert(v T) *Tree[T] {
	switch {
	case t == nil:
		return &Tree[T]{Value: v}
	case v < t.Value:
		t.Left = t.Left.Insert(v)
	default:
		t.Right = t.Right.Insert(v)
	}
	return t
}

func (t *Tree[T]) All(yield func(T) bool) {
	if t != nil {
		t.Left.All(yield)
		yield(t.Value)
		t.Right.All(yield)
	}
}

type Setter[T any] interface {
	*T
	Set(string)
}

type Word struct{ text string }

func (w *Word) Set(s string) { w.text = s }

func Parse[T any, P Setter[T]](s string) T {
	var v T
	P(&v).Set(s)
	return v
}

func Is[T any](v any) bool { _, ok := v.(T); return ok }

func Wrap[T any](v T) any {
	type box struct{ v T }
	return func() any { return box{v} }()
}

type Set[T comparable] = map[T]struct{}
type Embeds struct{ Stack[string] }
type IDs []int

func main() {
	fmt.Println(Sum(1, 2), Sum(1, 2.0), Sum[float64](1), Sum([]int{4, 4}...))
	lengths := Map(IDs{1, 2}, func(n int) string { return fmt.Sprint(n * 2) })
	var err error
	fmt.Printf("%q %T %T %T %T %T\n", lengths, lengths, Ptr(1), Ptr(IDs{}), Ptr(err), Map(IDs{1}, Ptr[int]))
	fmt.Println(Zero[string]() == "", Zero[*int]() == nil, Zero[Pair[string, int]](), Invert(map[string]int{"a": 1}))
	var e Embeds
	e.Push("x")
	fmt.Println(Peek(&e.Stack), e.Len())
	fmt.Println(e.Pop())
	fmt.Println(e.Pop())
	var tree *Tree[float64]
	for _, v := range []float64{2, 1, 3.5} {
		tree = tree.Insert(v)
	}
	for v := range tree.All {
		fmt.Print(v/2, " ")
	}
	fmt.Printf("%T %T %+v\n", tree, Pair[Word, []int]{}, Parse[Word]("hi"))
	fmt.Println(Is[Stack[int]](Stack[int]{}), Is[Stack[int]](Stack[bool]{}), Is[error](1), Wrap(1) == Wrap(1), Wrap(1) == Wrap("1"), Set[int]{1: {}})
}
