CXXFLAGS = -std=c++11 -O2 -Wall

ttt: main.cpp board.cpp board.h
	$(CXX) $(CXXFLAGS) -o $@ main.cpp board.cpp

clean:
	rm -f ttt
