#include "../differential/catalogue.hpp"
