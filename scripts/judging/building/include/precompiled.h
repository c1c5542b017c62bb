// What the judge precompiles. It declares nothing but what this include does.
#include <bits/stdc++.h>

// GCC puts off instantiating a template until the end of the user's file, so a precompiled header
// saves none of that work, and since C++20 the library's own strings cause much of it. A constant
// expression cannot wait. This one has them instantiated here, for a seventh of each later build.
#if __cpp_lib_constexpr_string >= 201907L && defined(__cpp_char8_t) && !defined(__clang__) && \
    !defined(__SANITIZE_ADDRESS__)
static_assert([](auto... letters) {
    auto exercise = [](auto letter) {
        const decltype(letter) word[] = {letter, letter, 0};
        using Text = std::basic_string<decltype(letter)>;
        Text a(word, 2), b(word), c(word, word + 2), d(40, letter), e(a), f(a.begin(), a.end());
        a += b, a += letter, a += word, a = d, a = std::move(c);
        a.append(40, letter).assign(word).insert(0, word).erase(0, 1).replace(0, 1, d);
        a.reserve(99), a.resize(4), a.swap(e), a.clear();
        return (a + b).substr(1) != f;
    };
    return (exercise(letters) && ...);
}('a', L'a', u8'a', u'a', U'a'));
#endif
