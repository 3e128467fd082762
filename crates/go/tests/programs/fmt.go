// Every verb and flag of fmt.
package main

import (
	"errors"
	"fmt"
)

type Level int

func (l Level) String() string { return "level" }

type Inner struct {
	Name  string
	level Level
	Level Level
	Any   any
	Err   error
	Ptr   *int
}

type Custom struct{}

func (Custom) Format(f fmt.State, verb rune) {
	width, _ := f.Width()
	fmt.Fprintf(f, "<%c %d %v>", verb, width, f.Flag('+'))
}

type Syntax struct{}

func (Syntax) GoString() string { return "syntax()" }

type Receiver struct{ s string }

func (r *Receiver) String() string { return r.s }

func main() {
	for _, format := range []string{"%v", "%d", "%5d|", "%-5d|", "%05d", "%+d", "% d", "%.3d", "%x", "%#X", "%#o", "%O", "%b", "%#v", "%s", "%8.3d"} {
		fmt.Printf(format+" "+format+" "+format+"\n", 42, -7, uint8(200))
	}
	fmt.Printf("%c %q %U %#U %+q %q\n", 'é', 'é', 'é', 'é', 'é', '\n')
	for _, format := range []string{"%v", "%f", "%.2f", "%8.1f|", "%-8.0f|", "%08.2f", "%+.1e", "%E", "%g", "%.3g", "%G", "%x", "%.1x", "%#v", "%d", "%6v", "%.2v", "%b"} {
		fmt.Printf(format+" "+format+" "+format+" "+format+" "+format+"\n", 2.5, -1234567.891, 1e-7, float32(0.1), 100.0)
	}
	for _, format := range []string{"%v", "%s", "%q", "%+q", "%#q", "%x", "% X", "%#x", "%6s|", "%-6s|", "%.2s", "%#v", "%d", "%06s"} {
		fmt.Printf(format+" "+format+" "+format+"\n", "hé\"\t", []byte("ab"), []string{"a", "b c"})
	}
	fmt.Printf("%q\n", "\x00\x7f\xff\u00a0\u200b\U0001F600e\u0301")
	inner := Inner{Name: "n", level: 1, Level: 2, Err: errors.New("e")}
	fmt.Printf("%v %+v %v %d %s\n", inner, &inner, []Level{1}, Level(3), map[Level]bool{1: true})
	inner.Err = nil
	fmt.Printf("%#v %#v %#v %#v %#v\n", inner, map[string]any{"b": nil, "a": 1.5}, []int(nil), [1]bool{}, Syntax{})
	fmt.Printf("%T %T %T %T %T %T\n", nil, inner, &inner, map[string][]any{}, func(int, ...string) (bool, error) { return false, nil }, errors.New(""))
	fmt.Printf("%v %s %d %t %5t %v %v\n", nil, nil, "s", 1, true, (*Receiver)(nil), Receiver{"value"})
	for _, format := range []string{"%d %d\n", "none\n", "%[1]d %[1]q\n", "%[3]d\n", "100%%%d\n", "%!\n", "%z\n", "%w\n", "%"} {
		fmt.Printf(format, 65)
	}
	fmt.Printf("\n%*d|%-*d|%.*f %+7x\n", 4, 1, 4, 2, 1, 2.25, Custom{})
	fmt.Print("a", 1, 2, "b", "c", 3.5, nil, true, "\n")
	fmt.Print(fmt.Sprintln("a", 1), string(fmt.Appendf([]byte("x"), "%d", 1)), "\n")
	var n, m int
	var word string
	var real float64
	fmt.Println(fmt.Sscanf("v12.7 abc 1.5", "v%d.%d %s %f", &n, &m, &word, &real))
	fmt.Println(n, m, word, real)
	fmt.Println(fmt.Sscanf("x", "%d", &n))
	fmt.Println(fmt.Sscan("3 four", &n, &word))
}
