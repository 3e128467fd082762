package main

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"
)

type Set[T comparable] = map[T]struct{}

type Adder[A Adder[A]] interface{ Add(A) A }

type cents int

func (c cents) Add(other cents) cents { return c + other }

func total[A Adder[A]](first A, rest ...A) A {
	for _, next := range rest {
		first = first.Add(next)
	}
	return first
}

type limitError struct{ limit int }

func (e *limitError) Error() string { return fmt.Sprint("over ", e.limit) }

type tree[K cmp.Ordered] struct {
	left, right *tree[K]
	key         K
}

func (t *tree[K]) with(key K) *tree[K] {
	switch {
	case t == nil:
		return &tree[K]{key: key}
	case key < t.key:
		t.left = t.left.with(key)
	default:
		t.right = t.right.with(key)
	}
	return t
}

func (t *tree[K]) all() iter.Seq[K] {
	return func(yield func(K) bool) { t.walk(yield) }
}

func (t *tree[K]) walk(yield func(K) bool) bool {
	return t == nil || t.left.walk(yield) && yield(t.key) && t.right.walk(yield)
}

func firstOver(t *tree[int], limit int) (found int) {
	defer func() { found *= 10 }()
	for key := range t.all() {
		defer fmt.Print("seen ", key, " ")
		if key > limit {
			return key
		}
	}
	return -1
}

type model struct {
	Name string `tfsdk:"name"`
	Size *int64 `tfsdk:"size"`
}

func main() {
	size := new(int64(4) * 2)
	fmt.Println(*size, *new("text"), *new(model{Name: "m"}))

	seen := Set[string]{"b": {}, "a": {}}
	fmt.Println(slices.Sorted(maps.Keys(seen)), total(cents(1), 2, 3))
	clear(seen)
	fmt.Println(len(seen), min(3, 1.5), max("a", "b"), cmp.Or("", "fallback"))

	wrapped := errors.Join(errors.New("first"), fmt.Errorf("second: %w", &limitError{7}))
	if found, ok := errors.AsType[*limitError](wrapped); ok {
		fmt.Println(found.limit)
	}

	var root *tree[int]
	for _, key := range []int{5, 2, 8, 3} {
		root = root.with(key)
	}
	fmt.Println(slices.Collect(root.all()), firstOver(root, 2))

	var printers []func() int
	for i := range 3 {
		printers = append(printers, func() int { i += 10; return i })
	}
	fmt.Println(printers[0](), printers[0](), printers[2]())

	for line := range strings.Lines("a\nb") {
		fmt.Printf("%q ", line)
	}
	for chunk := range slices.Chunk([]int{1, 2, 3}, 2) {
		fmt.Print(chunk, cap(chunk))
	}
	for index, value := range slices.Backward([]string{"x", "y"}) {
		fmt.Print(index, value)
	}
	fmt.Println([2]int([]int{1, 2, 3}), slices.Repeat([]int{1}, 2))

	for field := range reflect.TypeFor[model]().Fields() {
		fmt.Print(field.Tag.Get("tfsdk"), " ", field.Type, " ")
	}
	name, ok := reflect.TypeAssert[string](reflect.ValueOf(model{Name: "n"}).Field(0))
	fmt.Println(name, ok)

	calls := 0
	once := sync.OnceValue(func() int { calls++; return 42 })
	fmt.Println(once(), once(), calls)
}
