// Parsing these takes longer than compiling most tables.
#include "../facade/map_entry.hpp"
