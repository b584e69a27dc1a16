-1 |text it is a sequel and the script is not fresh and the soundtrack is simply clumsy
1 |text it runs two hours and the acting is gripping and the photography is not lifeless
1 |text it is a sequel and the script is convincing and the soundtrack is really memorable
-1 |text i saw it last night and the dialogue is forgettable and the plot is flat and the direction is flat
1 |text it runs two hours and the cast is not predictable and the acting is not flat and the pacing is simply fresh and the plot is gripping
1 |text it runs two hours and the photography is memorable and the dialogue is really gripping
-1 |text it runs two hours and the direction is awful and the script is not memorable and the pacing is really predictable
1 |text it runs two hours and the dialogue is memorable and the pacing is really gripping and the ending is not clumsy and the acting is not awful
-1 |text it runs two hours and the ending is simply flat and the dialogue is not funny and the photography is really memorable
1 |text we went with friends and the direction is charming and the script is really clever and the pacing is simply great
-1 |text it runs two hours and the ending is rather flat and the photography is boring and the plot is rather forgettable
-1 |text we went with friends and the cast is not great and the dialogue is simply forgettable
1 |text it is a sequel and the direction is rather confusing and the pacing is fresh and the photography is really memorable
-1 |text it is a sequel and the acting is simply confusing and the pacing is simply clumsy and the direction is predictable
1 |text we went with friends and the plot is simply convincing and the photography is rather superb and the script is simply memorable and the pacing is moving
-1 |text we went with friends and the pacing is not funny and the acting is not moving and the photography is really tedious and the ending is not memorable
1 |text it runs two hours and the photography is moving and the ending is simply gripping
1 |text it is a sequel and the plot is superb and the soundtrack is not tedious and the script is really memorable and the photography is really moving
1 |text it is a sequel and the plot is simply charming and the direction is superb and the dialogue is simply gripping and the acting is rather clever
1 |text i saw it last night and the acting is rather gripping and the dialogue is simply charming
-1 |text it runs two hours and the script is simply forgettable and the ending is rather awful and the dialogue is dull and the plot is simply forgettable
1 |text we went with friends and the photography is not charming and the acting is rather memorable
1 |text we went with friends and the pacing is rather awful and the dialogue is clever and the ending is simply convincing
1 |text it runs two hours and the soundtrack is not lifeless and the direction is really moving
-1 |text it runs two hours and the ending is dull and the dialogue is rather dull
-1 |text i saw it last night and the acting is rather awful and the soundtrack is not fresh
1 |text i saw it last night and the script is simply convincing and the ending is simply funny
1 |text i saw it last night and the photography is really memorable and the ending is gripping and the pacing is simply superb
1 |text we went with friends and the ending is simply convincing and the dialogue is great and the script is rather memorable
-1 |text it is a sequel and the pacing is not convincing and the photography is awful and the soundtrack is awful and the dialogue is funny
1 |text it runs two hours and the plot is rather convincing and the script is funny
1 |text it is a sequel and the dialogue is not predictable and the script is rather fresh
1 |text it is a sequel and the cast is simply charming and the plot is moving and the script is rather superb and the dialogue is simply memorable
-1 |text we went with friends and the script is really predictable and the cast is awful
1 |text it runs two hours and the cast is not forgettable and the pacing is not clumsy
1 |text we went with friends and the direction is really fresh and the ending is convincing and the dialogue is convincing and the soundtrack is fresh
1 |text i saw it last night and the photography is simply memorable and the dialogue is really superb
-1 |text i saw it last night and the acting is awful and the ending is predictable
-1 |text we went with friends and the plot is predictable and the dialogue is really boring and the script is not moving and the direction is not charming
-1 |text we went with friends and the photography is rather tedious and the plot is rather tedious
-1 |text we went with friends and the pacing is not clever and the soundtrack is tedious
1 |text it is a sequel and the pacing is rather convincing and the photography is rather memorable and the ending is not forgettable
-1 |text it is a sequel and the ending is simply tedious and the soundtrack is rather awful
-1 |text it is a sequel and the acting is rather awful and the ending is tedious and the pacing is rather lifeless and the soundtrack is boring
1 |text i saw it last night and the acting is charming and the ending is not tedious and the soundtrack is simply moving and the script is not boring
1 |text it runs two hours and the plot is simply memorable and the soundtrack is simply clever and the direction is not awful and the script is rather fresh
1 |text it runs two hours and the cast is not confusing and the plot is not tedious
-1 |text it runs two hours and the acting is forgettable and the script is rather flat and the photography is not memorable
1 |text i saw it last night and the plot is really great and the direction is not clumsy and the ending is rather moving
1 |text i saw it last night and the pacing is rather memorable and the script is not predictable and the plot is not confusing
1 |text we went with friends and the pacing is rather superb and the dialogue is really great
-1 |text we went with friends and the photography is simply great and the acting is simply dull
-1 |text it is a sequel and the photography is not great and the acting is boring and the cast is simply awful
1 |text it runs two hours and the soundtrack is rather great and the ending is tedious and the plot is charming and the script is really convincing
-1 |text it is a sequel and the cast is rather clumsy and the photography is simply flat and the dialogue is simply predictable
1 |text i saw it last night and the pacing is not awful and the script is not predictable and the soundtrack is rather charming
1 |text it is a sequel and the plot is simply superb and the photography is clever
-1 |text it runs two hours and the acting is flat and the soundtrack is not memorable and the plot is really forgettable
1 |text it is a sequel and the photography is rather funny and the cast is not lifeless
1 |text it is a sequel and the script is really great and the pacing is charming and the dialogue is not confusing
1 |text we went with friends and the photography is not predictable and the pacing is moving and the dialogue is really convincing and the ending is rather gripping
1 |text it is a sequel and the plot is not awful and the acting is not clumsy and the soundtrack is simply charming and the direction is simply great
1 |text it runs two hours and the pacing is clever and the acting is really gripping and the photography is rather superb
-1 |text i saw it last night and the photography is not convincing and the ending is awful
1 |text i saw it last night and the direction is really great and the pacing is simply clever
-1 |text it runs two hours and the plot is rather dull and the cast is not funny and the script is awful
-1 |text i saw it last night and the dialogue is simply clumsy and the cast is tedious and the acting is not charming and the script is simply forgettable
1 |text i saw it last night and the plot is not boring and the soundtrack is great
-1 |text it runs two hours and the pacing is flat and the photography is rather awful
1 |text we went with friends and the dialogue is really clever and the script is rather fresh
1 |text i saw it last night and the script is not funny and the acting is really funny and the direction is really fresh
1 |text it is a sequel and the ending is really gripping and the script is really funny and the direction is not forgettable
-1 |text we went with friends and the pacing is not funny and the script is forgettable
1 |text it runs two hours and the plot is memorable and the direction is not lifeless
-1 |text it runs two hours and the script is flat and the acting is dull
1 |text it runs two hours and the photography is moving and the pacing is fresh
-1 |text we went with friends and the dialogue is not superb and the cast is simply flat and the soundtrack is boring and the plot is rather flat
-1 |text it runs two hours and the soundtrack is predictable and the direction is not awful and the ending is boring
-1 |text it is a sequel and the soundtrack is rather flat and the pacing is dull
-1 |text it runs two hours and the plot is confusing and the acting is not funny and the soundtrack is not memorable
1 |text i saw it last night and the ending is not lifeless and the plot is really clever and the dialogue is rather superb
-1 |text it is a sequel and the dialogue is really flat and the ending is not superb and the plot is not convincing
1 |text i saw it last night and the pacing is funny and the script is not lifeless
1 |text we went with friends and the script is not forgettable and the soundtrack is not awful and the photography is really funny and the acting is not tedious
1 |text we went with friends and the ending is not clumsy and the script is simply convincing and the soundtrack is simply convincing
1 |text i saw it last night and the pacing is really moving and the script is really moving and the photography is really clever
1 |text i saw it last night and the script is really funny and the dialogue is simply charming and the pacing is moving and the plot is not awful
1 |text i saw it last night and the cast is confusing and the ending is simply great
1 |text it runs two hours and the soundtrack is funny and the dialogue is really gripping
1 |text i saw it last night and the ending is simply moving and the script is simply great and the acting is not gripping
1 |text it runs two hours and the soundtrack is not predictable and the direction is simply gripping
1 |text i saw it last night and the script is gripping and the soundtrack is convincing and the direction is simply clever and the ending is simply superb
1 |text it is a sequel and the pacing is funny and the photography is simply clever and the acting is not confusing and the direction is not confusing
1 |text it runs two hours and the ending is memorable and the plot is not predictable and the photography is not flat
1 |text it is a sequel and the direction is not boring and the plot is simply gripping and the cast is rather charming
1 |text it is a sequel and the soundtrack is really clever and the plot is rather convincing and the direction is rather gripping and the pacing is predictable
1 |text it is a sequel and the acting is not clumsy and the pacing is simply gripping and the direction is not tedious and the photography is clever
-1 |text we went with friends and the direction is simply flat and the ending is predictable and the photography is flat and the acting is gripping
1 |text we went with friends and the script is not predictable and the cast is fresh
-1 |text it is a sequel and the soundtrack is not dull and the dialogue is flat and the cast is not funny
-1 |text we went with friends and the ending is dull and the cast is forgettable and the soundtrack is simply lifeless
1 |text i saw it last night and the dialogue is simply convincing and the soundtrack is really charming and the cast is simply clever and the photography is not confusing
1 |text we went with friends and the direction is really awful and the soundtrack is simply great and the photography is clever
1 |text we went with friends and the cast is rather tedious and the photography is funny
1 |text i saw it last night and the cast is really convincing and the direction is clever and the plot is not awful and the pacing is not boring
1 |text i saw it last night and the cast is really fresh and the script is not flat and the direction is really charming
1 |text we went with friends and the acting is not forgettable and the photography is simply funny and the script is funny
-1 |text i saw it last night and the acting is really boring and the photography is rather tedious
1 |text it is a sequel and the acting is not awful and the dialogue is rather charming and the plot is simply great
1 |text we went with friends and the direction is not awful and the pacing is fresh and the cast is simply moving and the ending is simply superb
-1 |text it is a sequel and the cast is predictable and the pacing is simply clumsy and the photography is dull
-1 |text i saw it last night and the script is rather flat and the ending is rather dull
-1 |text we went with friends and the acting is not clever and the cast is not superb and the script is not clever
-1 |text it runs two hours and the script is simply dull and the plot is really clever and the acting is really predictable
-1 |text i saw it last night and the dialogue is really boring and the pacing is simply dull and the ending is not great and the cast is really lifeless
1 |text it is a sequel and the dialogue is really gripping and the plot is really funny
-1 |text it runs two hours and the photography is not superb and the dialogue is not flat and the pacing is simply predictable and the cast is not convincing
1 |text i saw it last night and the cast is superb and the pacing is simply great and the dialogue is simply convincing and the soundtrack is really gripping
-1 |text we went with friends and the acting is predictable and the soundtrack is really awful and the photography is really flat
1 |text we went with friends and the soundtrack is not flat and the pacing is simply fresh and the script is simply tedious and the plot is not lifeless
-1 |text it runs two hours and the direction is lifeless and the cast is not charming
-1 |text we went with friends and the photography is predictable and the acting is simply convincing and the ending is rather superb
1 |text we went with friends and the dialogue is rather memorable and the acting is not flat and the script is not flat
-1 |text it is a sequel and the pacing is not gripping and the dialogue is not great and the acting is simply awful
1 |text it is a sequel and the plot is not tedious and the photography is rather gripping and the dialogue is superb and the ending is not predictable
-1 |text we went with friends and the ending is great and the cast is rather dull and the plot is predictable and the acting is forgettable
-1 |text we went with friends and the script is really lifeless and the photography is really awful and the dialogue is simply dull
-1 |text i saw it last night and the script is lifeless and the ending is clumsy and the direction is really predictable
1 |text it is a sequel and the soundtrack is charming and the photography is charming and the pacing is memorable and the direction is really fresh
-1 |text it runs two hours and the cast is really flat and the dialogue is not great and the script is not funny
1 |text we went with friends and the dialogue is simply funny and the plot is rather charming
1 |text it is a sequel and the acting is rather memorable and the direction is not dull
1 |text we went with friends and the soundtrack is not lifeless and the pacing is really clever and the script is not predictable and the photography is rather fresh
1 |text we went with friends and the script is gripping and the dialogue is not dull and the plot is clever
-1 |text i saw it last night and the plot is gripping and the script is not moving and the ending is rather predictable
1 |text we went with friends and the photography is rather moving and the ending is really moving and the dialogue is simply great and the soundtrack is fresh
-1 |text it is a sequel and the script is not clumsy and the dialogue is not convincing and the direction is simply flat
1 |text it is a sequel and the direction is rather gripping and the pacing is really gripping and the acting is simply moving and the photography is not confusing
1 |text i saw it last night and the direction is not tedious and the dialogue is rather gripping
1 |text it is a sequel and the photography is moving and the script is fresh and the pacing is rather memorable and the direction is fresh
-1 |text it is a sequel and the soundtrack is not gripping and the ending is not gripping and the script is really forgettable and the dialogue is tedious
1 |text i saw it last night and the ending is not boring and the photography is not predictable
1 |text it is a sequel and the plot is charming and the photography is really moving
-1 |text it is a sequel and the plot is simply predictable and the soundtrack is not clever and the dialogue is flat and the script is simply lifeless
1 |text it runs two hours and the plot is really superb and the ending is rather funny and the photography is simply charming and the cast is simply fresh
-1 |text we went with friends and the acting is not moving and the ending is really boring
1 |text it runs two hours and the soundtrack is not clumsy and the dialogue is not clumsy and the script is moving and the cast is fresh
-1 |text i saw it last night and the photography is forgettable and the script is rather tedious and the acting is simply flat
1 |text it runs two hours and the plot is convincing and the photography is rather superb and the cast is great
-1 |text it is a sequel and the photography is not moving and the soundtrack is predictable
-1 |text we went with friends and the dialogue is really moving and the soundtrack is not charming
1 |text it is a sequel and the dialogue is simply moving and the acting is predictable
1 |text i saw it last night and the plot is really predictable and the cast is really moving and the photography is really charming and the ending is superb
1 |text i saw it last night and the dialogue is simply moving and the ending is not predictable and the direction is not superb and the plot is not dull
1 |text it runs two hours and the plot is great and the cast is rather great and the pacing is convincing
-1 |text it runs two hours and the acting is forgettable and the soundtrack is not clever and the direction is not fresh and the script is fresh
1 |text it runs two hours and the dialogue is not tedious and the script is simply superb and the soundtrack is simply great and the direction is lifeless
1 |text we went with friends and the plot is simply moving and the soundtrack is not predictable
1 |text i saw it last night and the direction is not predictable and the dialogue is really convincing and the cast is really confusing
-1 |text it is a sequel and the script is really forgettable and the soundtrack is not convincing and the photography is tedious and the pacing is really boring
-1 |text it runs two hours and the soundtrack is rather boring and the cast is rather fresh and the acting is simply gripping and the photography is forgettable
1 |text we went with friends and the dialogue is simply superb and the plot is really funny and the script is gripping
1 |text it runs two hours and the soundtrack is really superb and the acting is simply clever
-1 |text it runs two hours and the soundtrack is simply confusing and the photography is rather flat and the ending is simply lifeless and the direction is flat
1 |text it runs two hours and the direction is rather fresh and the script is simply convincing and the soundtrack is gripping and the photography is simply moving
-1 |text it is a sequel and the cast is really memorable and the soundtrack is forgettable
-1 |text it is a sequel and the pacing is not gripping and the dialogue is not memorable
1 |text we went with friends and the cast is simply gripping and the ending is superb
1 |text it runs two hours and the acting is rather boring and the soundtrack is simply boring and the plot is not predictable
1 |text i saw it last night and the dialogue is simply memorable and the pacing is simply memorable and the script is not lifeless and the soundtrack is rather memorable
1 |text we went with friends and the pacing is not predictable and the acting is really great and the cast is memorable and the plot is really superb
-1 |text we went with friends and the script is simply boring and the plot is predictable and the acting is clumsy and the dialogue is not superb
-1 |text i saw it last night and the ending is rather boring and the acting is flat and the pacing is really confusing and the direction is clumsy
1 |text we went with friends and the pacing is charming and the soundtrack is really awful and the photography is not confusing
-1 |text it runs two hours and the plot is tedious and the photography is rather predictable and the soundtrack is gripping and the cast is really tedious
-1 |text it runs two hours and the dialogue is rather forgettable and the cast is rather lifeless and the acting is not moving and the script is not memorable
-1 |text i saw it last night and the cast is forgettable and the photography is forgettable and the dialogue is predictable and the plot is flat
-1 |text it is a sequel and the acting is simply tedious and the pacing is really lifeless and the ending is tedious
1 |text it is a sequel and the direction is not forgettable and the cast is not dull and the script is rather memorable
-1 |text we went with friends and the photography is really forgettable and the dialogue is rather boring
-1 |text it is a sequel and the soundtrack is flat and the dialogue is not moving and the script is flat
-1 |text it is a sequel and the acting is not clever and the direction is clumsy and the cast is simply confusing and the pacing is not funny
-1 |text it runs two hours and the script is not great and the pacing is confusing and the dialogue is flat
-1 |text we went with friends and the plot is simply forgettable and the script is simply confusing and the photography is boring
1 |text we went with friends and the direction is clever and the ending is gripping and the plot is not lifeless and the soundtrack is simply superb
-1 |text it is a sequel and the cast is simply awful and the dialogue is confusing
1 |text it is a sequel and the ending is not lifeless and the acting is not lifeless and the dialogue is really fresh and the soundtrack is not awful
1 |text we went with friends and the plot is not charming and the dialogue is not forgettable
1 |text we went with friends and the cast is not predictable and the script is rather moving and the acting is memorable
1 |text it runs two hours and the soundtrack is really gripping and the ending is simply great
-1 |text we went with friends and the pacing is not charming and the soundtrack is flat and the cast is dull and the dialogue is forgettable
1 |text it is a sequel and the plot is fresh and the pacing is rather fresh and the photography is superb
-1 |text i saw it last night and the script is predictable and the plot is simply clumsy
-1 |text it runs two hours and the soundtrack is tedious and the pacing is rather awful
-1 |text it is a sequel and the photography is great and the script is rather lifeless and the soundtrack is simply great and the plot is not superb
1 |text it is a sequel and the ending is simply confusing and the acting is rather moving and the script is memorable
1 |text we went with friends and the soundtrack is not clumsy and the dialogue is not clumsy and the cast is simply great and the plot is clever
1 |text we went with friends and the acting is not tedious and the plot is simply great and the dialogue is tedious and the soundtrack is superb
1 |text it is a sequel and the dialogue is simply gripping and the script is great
-1 |text it is a sequel and the script is not charming and the direction is predictable
