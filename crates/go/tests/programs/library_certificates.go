package main

import (
	"crypto/x509"
	"encoding/pem"
	"fmt"
)

func main() {
	for _, text := range []string{
		"",
		"no block",
		"-----BEGIN KEY-----\naGVsbG8=\n-----END KEY-----",
		"note\n-----BEGIN A B-----\r\naGVs\r\nbG8=\r\n-----END A B-----\r\nrest\n",
	} {
		block, rest := pem.Decode([]byte(text))
		if block == nil {
			fmt.Printf("none %q\n", rest)
			continue
		}
		fmt.Printf("%s %s %d %q\n", block.Type, block.Bytes, len(block.Headers), rest)
	}
	usages := map[string]x509.KeyUsage{"first": x509.KeyUsageDigitalSignature, "last": x509.KeyUsageDecipherOnly}
	fmt.Println(int(usages["first"]|usages["last"]), int(x509.KeyUsageCertSign))
	fmt.Println(int(x509.ExtKeyUsageAny), int(x509.ExtKeyUsageOCSPSigning), int(x509.ExtKeyUsageMicrosoftKernelCodeSigning))
}
