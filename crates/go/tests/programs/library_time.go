package main

import (
	"fmt"
	"time"
)

func main() {
	for _, text := range []string{"", "0", "1", "-1.5h", "+.5s", "1h30m10.25s", "1µs1us", "100ms", "1d", "h", "1.s", ".s", "2562048h", "-9223372036854775808ns", "1 é"} {
		d, err := time.ParseDuration(text)
		fmt.Println(d, err, d.Seconds(), d.Hours(), d.Milliseconds(), d.Round(time.Minute), d.Truncate(time.Second), d.Abs())
	}
	for _, text := range []string{
		"2024-02-29T23:59:59Z", "2024-02-29T23:59:59.120+05:30", "2023-02-29T00:00:00Z", "2024-13-01T00:00:00Z", "2024-01-01T24:00:00Z",
		"2024-01-01T1:00:00,5-08:00", "2024-01-01", "2024-01-01 00:00:00Z", "2024-01-01T00:00:00", "2024-01-01T00:00:00Zé", "2024-01-01T00:00:60Z",
		"2024-01-01T00:00:00+25:00", "2024-01-01T00:00:00+0100", "24-01-01T00:00:00Z", "0000-01-01T00:00:00Z",
	} {
		fmt.Println(time.Parse(time.RFC3339, text))
	}
	moment := time.Date(2021, time.January, 3, 0, 4, 5, 120000000, time.FixedZone("CET", 3600))
	for _, layout := range []string{
		time.Layout, time.ANSIC, time.UnixDate, time.RFC822, time.RFC850, time.RFC1123Z, time.RFC3339Nano, time.Kitchen, time.StampMicro,
		time.DateOnly, "January Janet Month 2 1 002 __2 _2006 3pm Z07 -07:00:00 .0001", "15h04",
	} {
		text := moment.Format(layout)
		parsed, err := time.Parse(layout, text)
		fmt.Println(text, "|", parsed.UTC(), err)
	}
	year, week := moment.ISOWeek()
	fmt.Println(moment, moment.UTC(), moment.Unix(), moment.UnixMilli(), moment.Weekday(), moment.Month(), moment.YearDay(), year, week)
	fmt.Println(moment.AddDate(0, 13, 30), moment.Add(-36*time.Hour), moment.Truncate(24*time.Hour), moment.Round(time.Minute))
	later := time.Unix(1700000000, 0).UTC()
	fmt.Println(later, later.Sub(moment), later.After(moment), later.Compare(moment), moment.Equal(moment.UTC()), moment == moment.UTC())
	fmt.Println(time.Time{}, time.Time{}.IsZero(), later.Location() == time.UTC, time.Date(1900, 2, 29, 0, 0, 0, 0, time.UTC), 90*time.Minute/4)
	fmt.Println(time.ParseInLocation(time.DateTime, "2020-06-01 12:00:00", moment.Location()))
}
