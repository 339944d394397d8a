#include "api/request.hpp"
