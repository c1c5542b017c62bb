"""Go, JavaScript, Kotlin and C#, whose runtimes have a garbage collector."""

from ..support import SourceTest, any_address_space, needs, verdicts


class Collected:
    """CODE reads a number of megabytes and keeps that many, amid 500 MB of garbage. It then
    recurses 300,000 deep and prints 42. On a negative number it crashes in its fourth line."""

    FOR_A_LINE = ()

    def test_any_name_a_deep_recursion_garbage_a_full_heap_and_a_crash(self):
        for name, megabytes in [("1", 30), ("2", 400), ("3", -1)]:
            self.write({f"cases/{name}.in": f"{megabytes}\n", f"cases/{name}.ans": "42\n"})
        name = f"my work/1-it's $a_test.{self.SUFFIX}"
        limits = "--memory-limit=128", "--time-limit=30"
        done = self.judge_source(name, "\ufeff" + self.CODE, *limits)
        self.assertEqual(verdicts(done), ["AC", "MLE", "RTE"], done.stdout + done.stderr)
        done = self.judge("test", name, "cases/3.in", *self.FOR_A_LINE)
        self.expect(done, 1, f"_test.{self.SUFFIX}:4")

    def test_a_compile_error_names_the_users_file(self):
        done = self.judge_source(f"my sol.{self.SUFFIX}", self.CODE.replace("< 0", "< * 0 )"))
        self.expect(done, 1, "CE ")
        self.assertRegex(done.stdout, rf"my sol\.{self.SUFFIX}[:(]4")


@any_address_space
@needs("go")
class Go(Collected, SourceTest):
    SUFFIX = "go"
    CODE = """/* package decoy */ package solution
        import ("bytes"; "fmt")
        func main() { var n int; fmt.Scan(&n)
            if n < 0 { panic("negative") }
            kept := make([][]byte, 8*n)
            for i := 0; i < 4000; i++ { kept[i%len(kept)] = bytes.Repeat([]byte{1}, 1<<17) }
            fmt.Println(down(300000)) }
        func down(n int) int { if n == 0 { return 42 }; return down(n - 1) }"""


@any_address_space
@needs("node")
class JavaScript(Collected, SourceTest):
    SUFFIX = "js"
    CODE = """const n = Number(require("fs").readFileSync(0, "utf8"));
        const down = (n) => (n === 0 ? 42 : down(n - 1));
        const kept = [];
        if (n < 0) throw new Error("negative");
        for (let i = 0; i < 4000; i++) kept[i % (8 * n)] = new Array(1 << 14).fill(0.5);
        console.log(down(300000));"""

    def setUp(self):
        super().setUp()
        self.write({"package.json": '{"type": "module"}'})

    def test_a_stack_over_two_gibibytes(self):
        self.expect(self.judge_source("sol.js", "console.log(42)", "--memory-limit=4096"), 0)


@any_address_space
@needs("kotlinc")
class Kotlin(Collected, SourceTest):
    SUFFIX = "kt"
    CODE = """package contest.day1
        fun down(n: Int): Int = if (n == 0) 42 else down(n - 1)
        fun main() { val n = readLine()!!.toInt()
            if (n < 0) error("negative")
            val kept = arrayOfNulls<ByteArray>(8 * n)
            for (i in 0 until 4000) kept[i % kept.size] = ByteArray(1 shl 17)
            println(down(300000)) }"""


@any_address_space
@needs("mcs")
class CSharp(Collected, SourceTest):
    SUFFIX = "cs"
    FOR_A_LINE = ("--debug",)
    CODE = """using System; using System.Numerics; namespace Contest { class Solution {
        static int Down(int n) { return n == 0 ? 0 : 1 + Down(n - 1); }
        static void Main() { int n = int.Parse(Console.ReadLine());
            if (n < 0) throw new Exception("negative");
            var kept = new string[8 * n];
            for (int i = 0; i < 4000; i++) kept[i % kept.Length] = new string('x', 1 << 16);
            Console.WriteLine(new BigInteger(Down(300000)) - 299958); GC.KeepAlive(kept); } } }"""
