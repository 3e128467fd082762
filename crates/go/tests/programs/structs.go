// Value semantics, pointers, embedding, methods and interfaces.
package main

import "fmt"

type Point struct{ X, Y int }

func (p Point) Add(o Point) Point { p.X += o.X; p.Y += o.Y; return p }
func (p *Point) Scale(n int)      { p.X *= n; p.Y *= n }

type Named interface{ Name() string }

type Base struct {
	ID   int
	tags []string
}

func (b Base) Name() string     { return fmt.Sprint("base", b.ID) }
func (b *Base) Tag(t string)    { b.tags = append(b.tags, t) }
func (b Base) Describe() string { return "I am " + b.Name() }

type Middle struct {
	Base
	Point
}

type Top struct {
	*Middle
	Named2 Named
	ID     string
}

func (t Top) Name() string { return "top" + t.ID }

type Wrapper struct{ Named }

type Node struct {
	Value int
	Next  *Node
	Kids  []Node
}

func (n *Node) Len() int {
	if n == nil {
		return 0
	}
	return 1 + n.Next.Len()
}

type Failure struct{}

func (*Failure) Error() string { return "failure" }

func typedNil() error {
	var f *Failure
	return f
}

type Celsius float64
type Names []string
type Handler func(int) int

func (h Handler) Twice(n int) int { return h(h(n)) }
func (n *Names) Add(s ...string)  { *n = append(*n, s...) }

type Twin Point

func main() {
	a := Point{1, 2}
	b := a
	b.Scale(3)
	fmt.Println(a, b, a.Add(b), a == b, a == Point{1, 2})
	p := &a
	y := &p.Y
	*y = 9
	p.X++
	fmt.Println(a, *p, p == &a, y == &a.Y, y == &a.X)

	t := Top{Middle: &Middle{Base: Base{ID: 4}}, ID: "x"}
	t.Tag("one")
	t.Scale(2)
	t.X = 5
	fmt.Println(t.Name(), t.Describe(), t.tags, t.Middle.ID, t.Point)
	var n Named = Wrapper{t}
	fmt.Println(n.Name())
	_, byValue := any(Base{}).(interface{ Tag(string) })
	_, byPointer := any(&Base{}).(interface{ Tag(string) })
	_, promoted := any(t).(interface{ Tag(string) })
	fmt.Println(byValue, byPointer, promoted)

	add, scale := a.Add, a.Scale
	a.X = 100
	scale(2)
	fmt.Println(add(Point{}), a, Point.Add(a, a))
	(*Point).Scale(&a, 0)
	fmt.Println(a)

	var list *Node
	for i := range 5 {
		list = &Node{Value: i, Next: list}
	}
	fmt.Println(list.Len(), list.Next.Next.Value)
	tree := Node{Kids: []Node{{Value: 1, Kids: make([]Node, 2)}}}
	tree.Kids[0].Kids[1].Value = 7
	fmt.Printf("%v %T\n", tree, tree.Kids[0].Kids[1])

	err := typedNil()
	fmt.Println(err == nil, err != nil)
	err = nil
	fmt.Println(err == nil)
	made := fmt.Errorf("x")
	made = nil
	fmt.Println(made == nil, error(made) == nil)
	var boxed any = 1.5
	boxed = 2
	fmt.Printf("%T %v %v\n", boxed, boxed == 2, boxed == 2.0)
	var none []int
	boxed = none
	fmt.Println(boxed == nil, none == nil)

	var names Names
	names.Add("a", "b")
	names.Add()
	names.Add(names...)
	var c Celsius = 20
	c += 1
	fmt.Printf("%v %T %v %T\n", names, names[:1], c/2, c*2)
	fmt.Println(Handler(func(n int) int { return n * 3 }).Twice(2))

	twin := (*Twin)(&b)
	twin.X = -1
	fmt.Printf("%T %v %T %v\n", *twin, b, b, Point(*twin) == b)
	anonymous := struct {
		A int `json:"a"`
		B *int
	}{A: 1, B: new(4)}
	fmt.Printf("%T %v\n", anonymous, *anonymous.B)
	grid := [2][2]int{{1, 2}, {3, 4}}
	copied := grid
	copied[0][1] = 0
	fmt.Println(grid, copied, grid == copied, len([...]string{5: "x"}))
	seen := map[Point]int{{1, 2}: 3}
	seen[Point{1, 2}]++
	pointers := []*Point{{1, 1}, nil}
	fmt.Println(seen, *pointers[0], pointers[1] == nil)
	type Local struct {
		Next *Local
		N    int
	}
	fmt.Printf("%T %d\n", Local{}, Local{Next: &Local{N: 3}}.Next.N)
}
