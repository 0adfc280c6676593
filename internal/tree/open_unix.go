//go:build unix

package tree

import (
	"errors"
	"os"
	"syscall"
)

// open never waits on a pipe that has taken a file's place. It also spares the five system calls
// with which os.Open offers each file to the poller.
func open(name string) (*os.File, error) {
	for {
		fd, err := syscall.Open(name, syscall.O_RDONLY|syscall.O_CLOEXEC|syscall.O_NONBLOCK|syscall.O_NOFOLLOW, 0)
		if err == nil {
			return os.NewFile(uintptr(fd), name), nil
		}
		if !errors.Is(err, syscall.EINTR) {
			return nil, err
		}
	}
}
