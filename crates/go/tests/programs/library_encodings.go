package main

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"hash"
	"io"
	"net/http"
	"path"
	"path/filepath"
)

func main() {
	content := []byte("plan\xff\xfe?")
	sum := sha256.Sum256(content)
	fmt.Printf("%s %x %x %x\n", hex.EncodeToString(sum[:]), md5.Sum(content), sha1.Sum(nil), sha512.Sum384(content))
	for _, digest := range []hash.Hash{sha256.New224(), sha512.New()} {
		digest.Write(content)
		io.WriteString(digest, "more")
		fmt.Printf("%x %d\n", digest.Sum(nil), digest.Size())
	}
	for _, text := range []string{"", "0aFF", "0aF", "0g", "zz1"} {
		fmt.Println(hex.DecodeString(text))
	}
	for _, encoding := range []*base64.Encoding{base64.StdEncoding, base64.RawURLEncoding, base64.URLEncoding.Strict()} {
		fmt.Println(encoding.EncodeToString(content), encoding.EncodedLen(7), encoding.DecodedLen(10))
		for _, text := range []string{"", "a", "aG", "aGk", "aGk=", "aGl=", "aA==", "aA=", "aA=x", "aA==a", "a===", "YWJj\nZA==\n", "YWJj!", "-_-_", "+/+/", "="} {
			fmt.Println(encoding.DecodeString(text))
		}
	}
	paths := []string{"", ".", "/", "a", "a/b.tar.gz", "/a/../../b/", "../a/./b//", "a/.."}
	for _, a := range paths {
		dir, file := path.Split(a)
		fmt.Printf("%q %q %q %q %q %q %v\n", path.Clean(a), path.Base(a), path.Dir(a), filepath.Ext(a), dir, file, filepath.IsLocal(a))
		for _, b := range paths[1:] {
			relative, err := filepath.Rel(a, b)
			fmt.Printf("  %q %q %v\n", filepath.Join(a, b), relative, err)
		}
	}
	fmt.Println(http.StatusOK, http.StatusNotFound, http.StatusTeapot, http.StatusTooManyRequests, http.StatusLoopDetected, http.MethodPatch)
}
