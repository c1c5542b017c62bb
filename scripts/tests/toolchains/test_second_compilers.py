"""clang with libc++, PyPy and Python 2."""

from ..support import SourceTest, needs


class Clang(SourceTest):
    @needs("clang++")
    def test_libcxx_gets_a_bits_header_of_ours(self):
        libcxx = {"CXX": "clang++ -stdlib=libc++"}
        if self.judge_source("sol.cpp", "#include <map>\nint main() {}", **libcxx).returncode != 1:
            self.skipTest("libc++ is not installed")
        code = "#include <bits/stdc++.h>\nusing namespace std;\n"
        code += "static_assert(__gcd(12, 18) == 6 && std::__gcd(-12LL, 0LL) == -12);\n"
        code += "static_assert(__lg(1) == 0 && __lg(7u) == 2 && std::__lg(1LL << 40) == 40);\n"
        code += "int main() { map<int, optional<int>> m; m[0] = gcd(42, 84); cout << *m[0]; }"
        self.expect(self.judge_source("sol.cpp", code, **libcxx), 0)


class OtherPythons(SourceTest):
    @needs("pypy3")
    def test_pypy(self):
        code = "import __pypy__\nfor _ in range(4000): garbage = [1] * 20000\nprint(42)"
        limits = "--memory-limit=128", "--time-limit=20"
        self.expect(self.judge_source("sol.py", code, *limits, PYTHON="pypy3"), 0)

    @needs("python2")
    def test_python_2_by_its_first_line(self):
        code = '#!/usr/bin/env python2\n"""Doc."""\nfrom __future__ import division\n'
        self.expect(self.judge_source("sol.py", code + "print int(input() / 0.5)"), 0)
        self.expect(self.judge_source("sol.py", code + "print ("), 1, "CE ", "SyntaxError")
