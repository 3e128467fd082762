package main

import (
	"fmt"
	"net"
	"net/mail"
	"net/netip"
	"net/url"
)

func main() {
	private := netip.MustParsePrefix("10.0.0.0/8")
	_, network, _ := net.ParseCIDR("10.9.0.0/8")
	for _, text := range []string{"", "x", "10.1.2.3", "010.1.2.3", "1.2.3", "1.2.3.", "1..2", "1.2.3.4.5", "1.2.3.256", "1.2.x", "255.255.255.255",
		"169.254.0.1", "::", "::1", "::ffff:10.1.2.3", "2001:DB8:0:0:1::1", "fe80::1%eth0", "ff02::1", "::1.2.3.4", "1:2:3:4:5:6:7::"} {
		ip := net.ParseIP(text)
		fmt.Println(ip, len(ip), ip.To4(), ip.IsPrivate(), ip.IsLoopback(), ip.IsGlobalUnicast(), ip.IsLinkLocalMulticast(),
			ip.Equal(net.IPv4(10, 1, 2, 3)), ip.Mask(net.CIDRMask(16, 32)), network.Contains(ip))
		address, err := netip.ParseAddr(text)
		fmt.Println(address, err, address.Is4(), address.Is4In6(), address.Unmap(), address.Next(), address.Prev(), address.IsPrivate(),
			address.IsUnspecified(), address.Compare(private.Addr()), private.Contains(address), address.StringExpanded())
	}
	for _, text := range []string{"10.1.2.3/24", "10.1.2.3/0", "10.1.2.3/33", "10.1.2.3/08", "10.1.2.3/", "10.1.2.3", "1.2/8", "2001:db8::1/33", "::ffff:1.2.3.4/120", "fe80::1%a/64"} {
		ip, network, err := net.ParseCIDR(text)
		fmt.Println(ip, network, err)
		if err == nil {
			fmt.Println(network.Mask.Size())
		}
		prefix, err := netip.ParsePrefix(text)
		fmt.Println(prefix, err, prefix.Masked(), prefix.Bits(), prefix.Overlaps(private), prefix == prefix.Masked())
	}
	for _, text := range []string{"00:1A:2b:3c:4d:5e", "00-1a-2b-3c-4d-5e-6f-70", "001a.2b3c.4d5e", "00:1a:2b:3c:4d", "00:1a-2b:3c:4d:5e", ""} {
		fmt.Println(net.ParseMAC(text))
	}
	for _, text := range []string{"host:80", ":80", "[::1]:80", "host", "::1:80", "[::1]", "[::1:80", "[a]b:1", "a]:1"} {
		fmt.Println(net.SplitHostPort(text))
	}
	for _, text := range []string{"", "*", "HTTPS://u%20:p@ss@Example.com:8443/a%2Fb/c d?x=1&x=2&y=%zz#f%20g", "example.com/a", "/a?", "//host", "///a", "mailto:a@b?s=1",
		"file:/a", "file:///a", "http://", "://a", "1:2", "http://a b", "http://a:b", "http://[::1]:80/", "http://[::1", "http://a/%", "a\n", "s3://b/k#%", "pg://a:1,b:2/d", "http://é/é"} {
		_, requestErr := url.ParseRequestURI(text)
		u, err := url.Parse(text)
		fmt.Println(err, "|", requestErr)
		if err == nil {
			fmt.Printf("  %q\n", []string{u.Scheme, u.Opaque, u.User.Username(), u.Host, u.Hostname(), u.Port(), u.Path, u.RawPath, u.RawQuery,
				u.Fragment, u.String(), u.Redacted(), u.RequestURI(), u.Query().Encode(), u.JoinPath("..", "x/").String()})
		}
	}
	values := url.Values{"b": {"1 2"}}
	values.Add("b", "&")
	values.Set("a", "é")
	built := url.URL{Scheme: "https", Host: "h", Path: "a b", RawQuery: values.Encode()}
	fmt.Println(built.String(), values.Get("b"), values.Has("c"), url.PathEscape("a/b c+@"), url.QueryEscape("a/b c+@"))
	fmt.Println(url.QueryUnescape("a+b%2"))
	for _, text := range []string{"a.b+c@example.com", " Ann  Lee <a@b> ", "nobody", "", "a@", "a..b@c", "a b"} {
		if address, err := mail.ParseAddress(text); err == nil {
			fmt.Println(address.Name, address.Address)
		} else {
			fmt.Println("invalid")
		}
	}
}
