package main

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
)

func Map[T, U any](in []T, f func(T) U) []U {
	var out []U
	for _, v := range in {
		out = append(out, f(v))
	}
	return out
}

func TryMap[T, U any](in []T, f func(T) (U, error)) (out []U, last U) {
	for _, v := range in {
		if u, err := f(v); err == nil {
			out = append(out, u)
		}
	}
	return
}

func Ptr[T any](v T) *T { return &v }

func Deref[T any](p *T) (zero T) {
	if p == nil {
		return
	}
	return *p
}

func Strings[S ~[]E, E ~string](s S) []string { return Map(s, func(e E) string { return string(e) }) }

func Keys[M ~map[K]V, K cmp.Ordered, V any](m M) []K { return slices.Sorted(maps.Keys(m)) }

type Number interface{ ~int | ~int64 | ~float64 }

func Mean[N Number](all ...N) (sum N) {
	for _, n := range all {
		sum += n
	}
	return sum / N(len(all))
}

type Set[T comparable] map[T]struct{}

func SetOf[T comparable](all ...T) Set[T] {
	s := Set[T]{}
	for _, v := range all {
		s[v] = struct{}{}
	}
	return s
}

func (s Set[T]) Has(v T) bool { _, ok := s[v]; return ok }

type Getter[T any] interface{ Get() T }

type box struct{ n int }

func (b box) Get() int       { return b.n }
func (b *box) Set(n int) int { b.n = n; return n }

func Both[T any](g Getter[T]) []T { return []T{g.Get(), g.Get()} }

func Make[T any, P interface {
	*T
	Set(int) int
}]() T {
	var v T
	P(&v).Set(4)
	return v
}

func Filter[T any](in iter.Seq[T], keep func(T) bool) iter.Seq[T] {
	return func(yield func(T) bool) {
		for v := range in {
			if keep(v) && !yield(v) {
				return
			}
		}
	}
}

func Describe[T any](v T) string {
	switch any(v).(type) {
	case nil:
		return fmt.Sprintf("nil %T", new(T))
	case fmt.Stringer:
		return "stringer"
	}
	return reflect.TypeFor[T]().String()
}

type Option[T any] func(*T)

func Build[T any](options ...Option[T]) (v T) {
	for _, option := range options {
		option(&v)
	}
	return
}

type Pair[K, V any] struct {
	Key   K
	Value V
}

type Named[V any] = Pair[string, V]

type kind string
type level int

func (l level) Plus(n level) level { return l + n }

func show(all ...any) {
	for _, v := range all {
		fmt.Printf("%T=%v ", v, v)
	}
	fmt.Println()
}

func main() {
	show(Map([]int{1, 2}, strconv.Itoa), Map([]string{}, strings.ToUpper), Map([]box{{1}}, box.Get))
	show(Map([]time.Duration{1}, time.Duration.String), Map(Map([]int{1}, Ptr), Deref))
	show(TryMap([]string{"1", "x"}, strconv.Atoi))
	show(level.Plus(1, 2), (*box).Set(&box{}, 3), (*box).Get(&box{5}))
	show(*Ptr(1), *Ptr(1.0), *Ptr('a'), *Ptr(kind("k")), *Ptr[int64](1), Deref[kind](nil), Deref((*bool)(nil)))
	show(Strings([]kind{"a"}), Keys(map[kind]bool{"b": true, "a": false}))
	show(Mean(1, 2), Mean(1, 2.0), Mean(level(1), 4), Mean([]float64{1, 2}...), Mean(time.Second, 0))
	show(SetOf("a").Has("a"), SetOf[any](1, "1").Has(1.0), SetOf(box{1}), len(SetOf[int]()))
	show(Both[int](box{2}), Both[int](&box{3}), Make[box]())
	show(slices.Collect(Filter(slices.Values([]level{1, 2, 3}), func(l level) bool { return l != 2 })))
	show(slices.Collect(Filter(strings.SplitSeq("a,,b", ","), func(s string) bool { return s != "" })))
	var err error
	show(Describe(err), Describe(time.Second), Describe[any](1), Describe([]Pair[kind, *box]{}))
	show(Build(func(b *box) { b.n++ }), Build(Option[int](func(n *int) { *n = 2 })), Named[int]{"a", 1})
	show(new(3) != nil, *new(kind("x")), *new(1 + 0.5))
}
