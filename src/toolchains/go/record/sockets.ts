/**
 * Notices the servers that a test binary connects to, through whichever library. The `net` package keeps its system
 * calls in variables, for its own tests, and a linkname reaches those.
 */

/** Since Go 1.23, the linker refuses such a linkname without this. */
const UNCHECKED = '-checklinkname=0';
const LINKER_FLAG = /^--?ldflags=/;

/** Go uses only the last `-ldflags` that matches a package, so each of the user's gets that flag too. */
export function linkerArguments(
  release: number,
  settings: readonly string[],
  args: readonly string[],
): { flags: string[]; args: string[] } {
  if (release < 23) return { flags: [], args: [...args] };
  const extended = (words: readonly string[]): string[] =>
    words.map((word, index) =>
      LINKER_FLAG.test(word) || /^--?ldflags$/.test(words[index - 1] ?? '') ? `${word} ${UNCHECKED}` : word,
    );
  const flags = [`-ldflags=${UNCHECKED}`, ...extended(settings.filter((word) => LINKER_FLAG.test(word)))];
  return { flags, args: extended(args) };
}

const HAS_NO_SOCKETS = /^(?:js|wasip|plan9)/;
const UNIX = { connect: 'net.connectFunc', handle: 'int', more: '', passed: '', typeOption: '_twSyscall.SO_TYPE' };
const WINDOWS = {
  connect: 'internal/poll.ConnectExFunc',
  handle: '_twSyscall.Handle',
  more: ', data *byte, size uint32, sent *uint32, overlapped *_twSyscall.Overlapped',
  passed: ', data, size, sent, overlapped',
  typeOption: '0x1008',
};

/** For each test binary. It tells the log writer of a new connection, and of each open one as a test begins. */
export function socketWatcher(system: string): string {
  if (HAS_NO_SOCKETS.test(system)) return '';
  const { connect, handle, more, passed, typeOption } = system === 'windows' ? WINDOWS : UNIX;
  return `
import (
	_twStrconv "strconv"
	_twStrings "strings"
	_twSync "sync"
	_twSyscall "syscall"
	_ "unsafe"
)

//go:linkname _twConnect ${connect}
var _twConnect func(socket ${handle}, to _twSyscall.Sockaddr${more}) error

//go:linkname _twListen net.listenFunc
var _twListen func(${handle}, int) error

// A port or a path, since one host has many names.
func _twPlace(address _twSyscall.Sockaddr, _ error) string {
	switch address := address.(type) {
	case *_twSyscall.SockaddrInet4:
		return _twStrconv.Itoa(address.Port)
	case *_twSyscall.SockaddrInet6:
		return _twStrconv.Itoa(address.Port)
	case *_twSyscall.SockaddrUnix:
		return address.Name
	}
	return ""
}

//go:norace
func init() {
	tell, connect, listen := _twState.tell, _twConnect, _twListen
	if tell == nil || listen == nil {
		return
	}
	type ends struct{ own, peer string }
	var listening, open _twSync.Map
	note := func(socket ${handle}, peer string) {
		kind, _ := _twSyscall.GetsockoptInt(socket, _twSyscall.SOL_SOCKET, ${typeOption})
		// A server in this process runs watched code.
		if _, isOwn := listening.Load(peer); !isOwn && peer != "" && kind == _twSyscall.SOCK_STREAM {
			open.Store(socket, ends{_twPlace(_twSyscall.Getsockname(socket)), peer})
			tell("server " + peer)
		}
	}
	// The packages that have started by now may have connected.
	for socket := ${handle}(3); socket < 256; socket++ {
		note(socket, _twPlace(_twSyscall.Getpeername(socket)))
	}
	_twConnect = func(socket ${handle}, to _twSyscall.Sockaddr${more}) error {
		defer note(socket, _twPlace(to, nil))
		return connect(socket, to${passed})
	}
	_twListen = func(socket ${handle}, backlog int) error {
		listening.Store(_twPlace(_twSyscall.Getsockname(socket)), true)
		return listen(socket, backlog)
	}
	_twState.tell = func(event string) {
		tell(event)
		if !_twStrings.HasPrefix(event, "begin ") || event == "begin *" {
			return
		}
		open.Range(func(socket, one interface{}) bool {
			if own, err := _twSyscall.Getsockname(socket.(${handle})); err == nil && _twPlace(own, nil) == one.(ends).own {
				tell("server " + one.(ends).peer)
			} else {
				open.Delete(socket)
			}
			return true
		})
	}
}
`;
}
