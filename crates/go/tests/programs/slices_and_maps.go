// Aliasing, growth, strings and maps.
package main

import "fmt"

func sum(numbers ...int) (total int) {
	for i, n := range numbers {
		total += n
		numbers[i] = 0
	}
	return
}

func pair() (int, int) { return 3, 4 }

var kept []string

func main() {
	a := []int{1, 2, 3, 4, 5}
	b := a[1:3]
	b[0] = 20
	b = append(b, 40)
	c := append(a[:2:2], 99)
	c[0] = -1
	fmt.Println(a, b, c, len(b), cap(b), b[:4])
	fmt.Println(copy(a, a[2:]), a)
	for range 32 {
		kept = append(kept, "x")
		fmt.Print(cap(kept), " ")
	}
	fmt.Println()
	array := [4]int{1, 2, 3, 4}
	view := array[1:]
	view[0] = 7
	for i, v := range array {
		array[3] = 100
		fmt.Print(i, v, ";")
	}
	fmt.Println(array, [2]int(view))
	fmt.Println(sum(), sum(1, 2), sum(pair()), sum(view...), view)
	a = append(a[:1], a[2:]...)
	a[0], a[1] = a[1], a[0]
	i := 0
	i, a[i] = 1, 8
	clear(a[2:])
	fmt.Println(a, i, min(3, 1.5, 2), max("a", "b"))

	s := "héllo, 世界\xff"
	for at, r := range s {
		fmt.Print(at, ":", string(r), " ")
	}
	bytes := append([]byte("ab"), "cd"...)
	fmt.Println(len(s), s[1], s[7:], []rune(s)[8], string(bytes), bytes, string([]rune{72, 105}), s < "i", `a\n`, '\'', "\u00e9\101\x41")

	m := map[string][]int{"b": {1}, "a": nil}
	m["c"] = append(m["c"], 2)
	v, ok := m["z"]
	delete(m, "b")
	fmt.Println(m, len(m), v == nil, ok)
	counts := map[any]int{}
	counts[1]++
	counts["1"] += 2
	counts[int64(1)] = 5
	fmt.Println(len(counts), counts[1], counts[1.0])
	nested := map[int]map[bool]float64{-2: {true: 1}, 10: {}}
	nested[10][false] = 2
	var empty map[string]int
	fmt.Println(nested, empty["x"], len(empty), empty == nil)
	visits := 0
	for key := range nested {
		delete(nested, 8-key)
		visits++
	}
	fmt.Println(visits)
}
