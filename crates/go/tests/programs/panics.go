// defer, recover and the runtime's own panics.
package main

import (
	"errors"
	"fmt"
)

type T struct{ n int }

func (t T) Get() int { return t.n }

func try(f func()) {
	defer func() { fmt.Println("recovered:", recover()) }()
	f()
}

func doubled() (n int, err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("wrapped: %w", r.(error))
		}
		n *= 2
	}()
	n = 4
	panic(errors.New("boom"))
}

func unnamed() int {
	n := 1
	defer func() { n++; recover() }()
	return n
}

func indirect() { fmt.Println("indirect", recover()) }

func main() {
	for i := range 3 {
		defer fmt.Println("deferred", i)
	}
	fmt.Println(doubled())
	fmt.Println(unnamed())
	s, i, zero := []int{1, 2}, 5, 0
	var m map[string]int
	var p *T
	var v any = "text"
	var f func()
	try(func() {})
	try(func() { _ = s[i] })
	try(func() { _ = s[-i] })
	try(func() { _ = s[1:i] })
	try(func() { _ = s[i:] })
	try(func() { _ = "abc"[:i] })
	try(func() { m["a"] = 1 })
	try(func() { _ = p.n })
	try(func() { p.Get() })
	try(func() { f() })
	try(func() { _ = i / zero })
	try(func() { _ = v.(int) })
	try(func() { _ = v.(error) })
	try(func() { _ = any(nil).(string) })
	try(func() { _ = any(s) == any(s) })
	try(func() { _ = make([]int, -i) })
	try(func() { _ = map[any]int{s: 1} })
	try(func() { panic(T{3}) })
	try(func() { defer panic("second"); panic("first") })
	try(func() { defer func() { indirect() }(); panic("deep") })
	panic(fmt.Sprintf("final %d", i))
}
