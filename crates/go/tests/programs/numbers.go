// Constants, integer widths and conversions.
package main

import "fmt"

type Weekday int

const (
	Sunday Weekday = iota + 1
	Monday
	_
	Wednesday
)

const (
	_  = iota
	KB = 1 << (10 * iota)
	MB
	huge, half = 1 << 100, 1.0 / 2
)

func (d Weekday) String() string { return [...]string{"?", "Sun", "Mon", "Tue", "Wed"}[d] }

func ratio(x float32) float32 { return x / 3 }

func main() {
	const (
		a, b = iota, iota * 10
		c, d
		name = "x" + "y"
	)
	var sized [len(name) + c]bool
	fmt.Println(Sunday, Wednesday, int(Monday), Monday+1, KB, MB, huge>>98, half, a, b, c, d, sized)
	fmt.Println(0.1+0.2, 0.1+0.2 == 0.3, 7/2, 7/2.0, 7.0/2, -7/2, -7%3, 1e3, 'a'+1, 0x_ff, 0o17, 017, 0b101, 0x1p-2, 1_000.5, .5e1)
	tenth := 0.1
	fmt.Println(tenth+0.2, ratio(1), float64(float32(tenth)), float32(tenth) == 0.1, huge/1e30, uint64(1<<64-1))
	var i8 int8 = 127
	var u8 uint8 = 3
	var u64 uint64 = 1<<63 + 5
	var i64 int64 = -1 << 63
	i8++
	fmt.Println(i8, u8-4, ^u8, -u8, u8<<7, i8>>1, u64*2, u64/2, u64 > 5, i64/-1, i64-1, int32(u64), uint16(i8), u8&^1|8^2)
	shift := 70
	fmt.Println(1<<u8, i64>>shift, u64<<shift, 1+2*3-4/2<<1, 2 < 3 == true)
	f := -2.7
	zero := 0.0
	fmt.Println(int(f), float64(i8)/3, f*2, 1/zero, -1/zero, zero/zero == zero/zero, -zero, 1e21, 1e20, 123456.0, 1234567.0, 1e-5)
	var whole int = 2.0
	var real float64 = 3
	real = 4
	fmt.Printf("%T %T %T %T %T %T %v\n", whole, real, 'x', 1.0, 'x'*2, u8+1, real/8)
}
