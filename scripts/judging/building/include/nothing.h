/* Included before every C and C++ source. A compiler takes a precompiled header only as the first
   include, so this one shuts out the user's own: it hides its contents from -MD, and may be older
   than they are. */
