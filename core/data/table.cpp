#include "data/table.hpp"
