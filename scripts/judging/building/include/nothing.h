/* Included before every C and C++ source. A compiler uses a precompiled header only for the first
   include, so this stops it from using one of the user's. Such a header may be out of date, and
   -MD does not list the files inside it. */
