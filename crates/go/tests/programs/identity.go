package main

import (
	"errors"
	"fmt"
	"math"
	"strings"
)

type (
	triple  [3]int
	names   []string
	handler func(int) int
	point   struct{ X, Y int }
	tagged  struct {
		X int `json:"x"`
		Y int
	}
	failure struct{ code int }
	flag    bool
	celsius float32
)

func (h handler) twice(n int) int { return h(h(n)) }
func (n names) String() string    { return strings.Join(n, "+") }
func (n *names) add(name string)  { *n = append(*n, name) }
func (f *failure) Error() string  { return fmt.Sprint("code ", f.code) }

func typedNil() error {
	var f *failure
	return f
}

type base struct{ id int }

func (b base) ID() int       { return b.id }
func (b base) Label() string { return fmt.Sprint("base ", b.ID()) }
func (b *base) Bump()        { b.id++ }

type middle struct {
	*base
	fmt.Stringer
}

type top struct {
	middle
	id string
}

func (top) ID() int { return -1 }

const (
	_  = iota
	kb = 1 << (10 * iota)
	mb
	huge = 1 << 100
	zero = 0.0
)

const (
	a, b flag = iota == 0, iota > 0
	c, d
)

func main() {
	fmt.Println(triple{1} == [3]int{1}, point{1, 2} == struct{ X, Y int }{1, 2}, point(tagged{1, 2}))
	fmt.Println(any(triple{}) == any([3]int{}), any(1) == any(int64(1)), any(1) == 1, any("a") == "a")
	fmt.Println(typedNil() == nil, typedNil() == (*failure)(nil), errors.Is(typedNil(), typedNil()))

	var list names = []string{"a"}
	list.add("b")
	fmt.Println(list, []string(list), list[:1], append(list, "c"), handler(func(n int) int { return n * 3 }).twice(1))

	t := top{middle{&base{1}, list}, "own"}
	copied := t
	copied.Bump()
	fmt.Println(t.ID(), t.base.ID(), t.Label(), t.id, t.middle.id, t)
	_, bumps := any(base{}).(interface{ Bump() })
	_, promoted := any(t).(interface{ Bump() })
	fmt.Println(bumps, promoted)

	grid := [2][2]int{}
	row := grid[0]
	row[0], grid[1][1] = 1, 2
	cells := map[[2]int]*point{{1, 2}: {X: 3}}
	cells[[2]int{1, 2}].Y++
	counts := map[any][]int{}
	counts[point{}] = append(counts[point{}], 1)
	fmt.Println(grid, row, *cells[[2]int{1, 2}], counts)

	var small uint8 = 200
	var signed int8 = -128
	shift := 7
	fmt.Println(small+100, small<<1, ^small, -small, signed/-1, signed>>shift, signed%3, 1<<shift, int8(small))
	var wide int64 = 1 << shift << shift
	fmt.Println(wide, kb, mb, huge>>98, huge/1e29, 7/2, 7/2.0, -7/2, -7%2, 'a'+1, string(rune('a'+1)))
	fmt.Println(math.Signbit(-zero), celsius(0.1)+0.2, float64(celsius(0.1)), uint64(math.MaxUint64), a, b, c, d)
	fmt.Printf("%T %T %T %T %T\n", 'a'+1, 1+2.0, !a, len("abc"), min(1, 2.5))

	text := "héllo\xff"
	for i, r := range text {
		fmt.Print(i, ":", r, " ")
	}
	fmt.Println(len(text), text[1], []rune(text), []byte(text[:2]), string([]rune{0x110000, 'x'}), "a" < "B")

	var nothing map[string][]int
	var none []int
	delete(nothing, "a")
	fmt.Println(nothing["a"] == nil, len(nothing), none[:0] == nil, append(none, none...) == nil, []int{}[:0] == nil)

	{
		len, string, true := 1, "shadow", false
		type point int
		fmt.Println(len, string, true, point(1))
	}
outer:
	for i := range 3 {
		for j := range func(yield func(int) bool) { _ = yield(0) && yield(1) && yield(2) } {
			switch {
			case j == 1:
				continue outer
			case i == 2:
				break outer
			}
			defer fmt.Print("d", i, j, "\n")
		}
	}
}
