package main

import (
	"encoding/json"
	"fmt"
)

var trail string

func step(name string, n int) int { trail += name; return n }

func decode(text string) (map[string]int, error) {
	var v map[string]int
	return v, json.Unmarshal([]byte(text), &v)
}

type counter struct{ n int }

func (c *counter) next() int { c.n++; return c.n }

type node struct {
	next *node
	v    int
}

func named() (n int, err error) {
	defer func() { n *= 2 }()
	n = 3
	return n + 1, nil
}

func swapped() (a, b int) {
	a, b = 1, 2
	return b, a
}

func main() {
	fmt.Println(decode(`{"a":1}`))
	c := &counter{}
	fmt.Println(c.n, c.next(), c.n)
	sum := c.n + c.next()
	fmt.Println(sum)

	m := map[int]int{}
	m[step("k", 1)] = step("v", 2)
	s := []int{0, 0, 0}
	s[step("i", 0)], s[step("j", 1)] = step("x", 5), step("y", 6)
	s[step("u", 2)] += step("w", 7)
	fmt.Println(trail, m, s)

	i := 0
	i, s[i] = 1, 9
	s[0], s[0] = 1, 2
	s[1], s[2] = s[2], s[1]
	fmt.Println(i, s)

	var list *node
	for v := range 3 {
		list = &node{list, v}
	}
	var reversed *node
	for list != nil {
		list, list.next, reversed = list.next, reversed, list
	}
	fmt.Println(reversed.v, reversed.next.v, reversed.next.next.v)

	var found []string
	add := func(text string) string { found = append(found, text); return "outer" }
	found = append(found, add("inner"))
	fmt.Println(found)

	fmt.Println(named())
	fmt.Println(swapped())

	for i, v := range s {
		s = append(s[:0:0], 7, 7, 7, 7)
		fmt.Print(i, v, " ")
	}
	array := [3]int{1, 2, 3}
	for i, v := range array {
		array[2] = 10
		fmt.Print(i, v, " ")
	}
	for i, v := range &array {
		array[2] = 20
		fmt.Print(i, v, " ")
	}
	for i, s[0] = range []int{4, 5} {
	}
	fmt.Println(i, s)

	value := counter{1}
	bound := value.get
	value.n = 2
	defer fmt.Println("deferred", value.n, bound())
	value.n = 3
	switch step("s", 2) {
	case step("a", 1), step("b", 2), step("c", 2):
		fmt.Println(trail)
	}
}

func (c counter) get() int { return c.n }
