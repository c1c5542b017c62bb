"""Java, from JDK 8 on."""

import os
import re
import unittest

from ..support import EveryLanguage, SourceTest, any_address_space, needs


@any_address_space
@needs("javac")
class Java(EveryLanguage, SourceTest):
    SUFFIX = "java"
    DOUBLE = """package contest; // public class Decoy {
        class Helper { public static class Inner { char c = '"'; String s = "{"; } }
        public final class Solution { public static void main(String[] args) {
            System.out.println(new java.util.Scanner(System.in).nextInt() * 2); } }"""

    def test_the_limits_set_heap_and_stack(self):
        code = """class Main {
            static int down(int n) { return n == 0 ? 42 : down(n - 1); }
            public static void main(String[] args) {
                int megabytes = new java.util.Scanner(System.in).nextInt();
                byte[][] kept = new byte[8 * megabytes][];
                for (int i = 0; i < 4000; i++) kept[i % kept.length] = new byte[1 << 17];
                System.out.println(down(500000));
            } }"""
        self.write({"cases/1.in": "40", "cases/2.in": "70", "cases/2.ans": "42"})
        done = self.judge_source("sol.java", code, "--memory-limit=64", "--time-limit=20")
        self.assertEqual(re.findall(r"(?m)^[A-Z]+", done.stdout), ["AC", "MLE"], done.stdout)

    def test_one_array_may_fill_most_of_the_heap_and_the_stack_is_64_mb(self):
        code = """class Main { public static void main(String[] args) {
            var flags = java.lang.management.ManagementFactory.getRuntimeMXBean();
            long[] array = new long[200 << 17];
            System.out.println(flags.getInputArguments().contains("-Xss64m") ? 42 : array[0]);
        } }"""
        self.expect(self.judge_source("sol.java", code, "--time-limit=20"), 0)

    def test_the_main_class_is_the_one_that_declares_main(self):
        code = """class Aid { long x = 1L << 40; String name = "main"; static void main(int n) {} }
            class Bid { void start() { Zed.main(null); System.out.println(0); } }
            class Zed { public static void main(String[] args) { System.out.println(42); } }"""
        self.expect(self.judge_source("sol.java", code, "--time-limit=20"), 0)

    def test_of_two_main_classes_the_first_in_the_source_runs(self):
        main = b"public static void main(String[] args) { System.out.println(%d); }"
        code = b"// class Aid, in CP1251: \xef\xf0\n class Zed { %b } class Aid { %b }"
        done = self.judge_source("sol.java", code % (main % 42, main % 0), "--time-limit=20")
        self.expect(done, 0)

    def test_running_out_of_memory_in_a_thread(self):
        code = """class Main { public static void main(String[] args) {
            new Thread(() -> System.out.println(new long[1 << 28].length)).start(); } }"""
        self.expect(self.judge_source("sol.java", code, "--time-limit=20"), 1, "MLE")

    def test_assertions_in_java_even_in_a_thread(self):
        code = """public class Sol { public static void main(String[] args) {
            new Thread(() -> { assert args.length > 0; System.out.println(42); }).start(); } }"""
        self.expect(self.judge_source("Sol.java", code, "--time-limit=20"), 0)
        self.expect(self.judge_source("Sol.java", None, "--debug"), 1, "RTE", "Sol.java:2")

    def test_the_users_locale_changes_no_output(self):
        code = """class Main { public static void main(String[] args) {
            System.out.printf("%.1f", new java.util.Scanner(System.in).nextDouble()); } }"""
        self.write({"cases/1.in": "1.5", "cases/1.ans": "1.5"})
        german = {"JAVA_TOOL_OPTIONS": "-Duser.language=de -Duser.country=DE", "LC_ALL": "de_DE"}
        self.expect(self.judge_source("sol.java", code, "--time-limit=20", **german), 0)

    def test_an_exception_is_the_reason(self):
        code = "class Main { public static void main(String[] args) { args[0] = null; } }"
        done = self.judge_source("sol.java", code, "--time-limit=20")
        self.assertRegex(done.stdout, "reason .*ArrayIndexOutOfBounds")

    @unittest.skipUnless(os.environ.get("JDK8"), "JDK8 does not name the folder of a JDK 8")
    def test_jdk_8_even_behind_a_script(self):
        self.script_file("bin/javac", 'exec "$JDK8/bin/javac" "$@"')
        path = f"{self.folder}/bin:{os.environ['JDK8']}/bin:{os.environ['PATH']}"
        self.expect(self.judge_source("sol.java", self.DOUBLE, "--time-limit=20", PATH=path), 0)
