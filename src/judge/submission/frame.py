def fail(message, status):
    print(message, file=sys.stderr)
    sys.exit(status)


# A byte-order mark and a final Ctrl-Z come with files from Windows.
tokens = sys.stdin.buffer.read().decode("utf-8-sig").replace("\x1a", " ").split()[::-1]


def read_number():
    return int(tokens.pop()) if tokens else fail("the input ends early", 2)


def main():
    answers = []
    BODY
    print("".join(answer + "\n" for answer in answers), end="")
    if tokens:
        fail("input is left over: is this the right format?", LEFT_OVER)


main()
