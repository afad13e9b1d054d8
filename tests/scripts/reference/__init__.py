"""What a script means, in double precision. It is written from the language reference, and shares
nothing with the compiler or the runtime."""
