// Branches, loops, labels, closures and iterators.
package main

import "fmt"

func kind(v any) string {
	switch x := v.(type) {
	case nil:
		return "nil"
	case int, int64:
		return fmt.Sprintf("integer %v", x)
	case string:
		return "string " + x
	case []any:
		return fmt.Sprint("list of ", len(x))
	case error:
		return x.Error()
	case func() int:
		return fmt.Sprint(x())
	default:
		return fmt.Sprintf("%T", x)
	}
}

func countTo(n int) func(func(int, string) bool) {
	return func(yield func(int, string) bool) {
		defer fmt.Println("iterator done")
		for i := 0; i < n; i++ {
			if !yield(i, fmt.Sprint("#", i)) {
				return
			}
		}
	}
}

func firstOver(limit int) (name string) {
	for i, name := range countTo(9) {
		defer fmt.Print("deferred", i, " ")
		if i > limit {
			return name
		}
	}
	return "none"
}

var order []string

func note(name string, v int) int { order = append(order, name); return v }

var (
	first        = note("first", second+1)
	second       = note("second", 1)
	third, fifth = func() (int, int) { return 3, 5 }()
	registry     = map[string]int{}
)

func init() { registry["a"] = first }
func init() { registry["b"] = third + fifth }

func main() {
	fmt.Println(order, registry)
	for _, v := range []any{nil, 1, int64(2), "s", []any{1}, fmt.Errorf("e"), func() int { return 7 }, 1.5, 'x'} {
		fmt.Println(kind(v))
	}
	for i := range 5 {
		switch n := i * 2; {
		default:
			fmt.Print("default ")
		case n == 0:
			fmt.Print("zero ")
			fallthrough
		case n == 2:
			fmt.Print("small ")
		case n == 4, n == 6:
			if n == 4 {
				break
			}
			continue
		}
		fmt.Println(i)
	}
outer:
	for i := 0; ; i++ {
		for j := range uint8(4) {
			switch {
			case j == 2:
				continue outer
			case i == 2:
				break outer
			}
			fmt.Printf("%d%d(%T) ", i, j, j)
		}
	}
	n := 0
again:
	if n++; n < 3 {
		goto again
	}
	if x := 1; x > 1 {
		fmt.Println("no")
	} else if x := x + n; x > 9 {
		fmt.Println("no")
	} else {
		fmt.Println("else", x)
	}
	var each []func() int
	for i := 0; i < 3; i++ {
		each = append(each, func() int { i += 10; return i })
	}
	fmt.Println(each[0](), each[0](), each[2]())
	var fib func(int) int
	fib = func(n int) int {
		if n < 2 {
			return n
		}
		return fib(n-1) + fib(n-2)
	}
	counter := func() func() int {
		count := 0
		return func() int { return func() int { count++; return count }() }
	}()
	counter()
	x, err := 1, error(nil)
	y, err := 2, fmt.Errorf("again")
	{
		x := x + 1
		y = x
	}
	fmt.Println(fib(12), counter(), x, y, err)
	fmt.Println(firstOver(1))
	for i := range countTo(3) {
		if i == 1 {
			continue
		}
		fmt.Println(i)
	}
	fmt.Println(false && note("never", 1) > 0, true || note("never", 1) > 0, len(order))
	if p := (struct{ a int }{1}); p == (struct{ a int }{1}) {
		fmt.Println("same")
	} else {
		fmt.Println("not")
	}
}
